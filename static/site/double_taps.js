// A double tap does what a single one does.

const DOUBLE_TAP_TIME = 500;
const FINGER_WIDTH = 30;
// A form that is answered by a download leaves the page open, and may be sent again after this.
const RESEND_TIME = 10000;

let lastTap = null;
let lastSending = null;

function isRepeatOf(first, second) {
  // With a mouse, the system says whether two clicks on one thing belong together.
  const hasMouse = matchMedia("(pointer: fine)").matches;
  if (hasMouse && second.target === first.target) return second.detail > 1;
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return second.timeStamp - first.timeStamp < DOUBLE_TAP_TIME && distance < FINGER_WIDTH;
}

/** For when the last tap has changed what another at that spot would do. */
export function ignoreSecondTap() {
  if (lastTap) lastTap.hasChangedPage = true;
}

function onTap(event) {
  const isByKeyboard = event.detail === 0;
  if (isByKeyboard) return;
  if (lastTap?.hasChangedPage && isRepeatOf(lastTap.event, event)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    lastTap = { event, hasChangedPage: false };
  }
}

function onSubmit(event) {
  if (event.defaultPrevented || event.target.getAttribute("method") !== "post") return;
  const isRepeat =
    lastSending?.target === event.target &&
    lastSending.submitter === event.submitter &&
    event.timeStamp - lastSending.timeStamp < RESEND_TIME;
  if (isRepeat) event.preventDefault();
  else lastSending = event;
}

function allowSending() {
  lastSending = null;
}

export function guardAgainstDoubleTaps() {
  addEventListener("click", onTap, { capture: true });
  addEventListener("submit", onSubmit);
  addEventListener("input", allowSending);
  addEventListener("pageshow", allowSending); // the back button can bring a page back as it was
}
