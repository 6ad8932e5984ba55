import { keepScreenAwake } from "../games/form/awake.js";

// Both hands are busy with the pieces.
keepScreenAwake();

// One rank at a time. They are checkboxes, since a second tap must show all pieces again.
document.querySelector(".ranks").addEventListener("change", ({ target, currentTarget }) => {
  for (const box of currentTarget.querySelectorAll("input")) {
    if (box !== target) box.checked = false;
  }
});
