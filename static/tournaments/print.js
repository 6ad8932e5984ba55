// A phone hides printing deep in a menu. The listener is the page's, since a round renews its buttons.

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) print();
});
