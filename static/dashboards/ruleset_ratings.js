// Fetches the ratings that a page was sent without. Its link to them stays if that fails.

async function fillIn(link) {
  const response = await fetch(link.href);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const whole = page.getElementById("part");
  if (!whole) return;
  document.getElementById("part").replaceWith(whole);
  document.dispatchEvent(new Event("charts-added"));
}

fillIn(document.getElementById("ruleset-ratings-link")).catch(() => {});
