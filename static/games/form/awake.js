/** A browser lets go of the lock when the page is out of sight. WebKit gives it only on a tap. */
export function keepScreenAwake() {
  let lock = null;
  async function request() {
    if (document.hidden || lock?.released === false) return;
    lock = await navigator.wakeLock?.request("screen").catch(() => null);
  }
  document.addEventListener("visibilitychange", request);
  document.addEventListener("click", request);
  request();
}
