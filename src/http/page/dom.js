// Making and finding elements.

const byId = (id) => document.getElementById(id);

/** An element. A child that is a string becomes text, never markup. */
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}
