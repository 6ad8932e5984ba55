// The texts that stick out of their own box or the screen, and so run into something else.
() => {
  const boxOf = (element) =>
    ["inline", "contents"].includes(getComputedStyle(element).display)
      ? boxOf(element.parentElement)
      : element;
  const isMeantToBeCut = (element) =>
    element !== document.body &&
    (getComputedStyle(element).overflowX !== "visible" || isMeantToBeCut(element.parentElement));

  const found = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (walker.nextNode()) {
    const { data, parentElement } = walker.currentNode;
    range.selectNode(walker.currentNode);
    const text = range.getBoundingClientRect();
    if (!data.trim() || !text.width || isMeantToBeCut(parentElement)) continue;
    const around = [boxOf(parentElement), parentElement.closest(".card") ?? document.body];
    const boxes = around.map((element) => element.getBoundingClientRect());
    if (boxes.some((box) => text.left < box.left - 1 || text.right > box.right + 1)) {
      found.push(data.trim().slice(0, 60));
    }
  }
  return found;
};
