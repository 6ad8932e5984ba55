// The emblems take the colour that is chosen, so that one sees the face before saving it.

const form = document.querySelector("#face-form");

form.addEventListener("change", () => {
  for (const face of form.querySelectorAll("[data-emblems] .face")) {
    face.setAttribute("class", `face face-${form.elements.colour.value}`);
  }
});
