// The front end in a notebook.

import { mount } from "./shell.js";

const PATIENCE = 4000; // milliseconds; a kernel that is free answers every message at once
const SILENT = "Python is not answering. Wait for any cell that is running, or else run the cells above and then this one.";
const GONE = "The kernel was restarted or shut down. To go on with your game, run the cells above and then this one.";
const REFUSAL = "data-lm-suppress-shortcuts";

function render({ model, el }) {
  let silence = null;
  let shielded = null;
  const shell = mount(el, (message) => {
    silence = setTimeout(() => shell.warn(SILENT), PATIENCE);
    model.send(message);
  });

  function update() {
    clearTimeout(silence);
    shell.show(model.get("view"));
  }

  function lost() {
    clearTimeout(silence);
    shell.warn(GONE, true);
  }

  // JupyterLab looks for its own keys on the focused element itself, so that is what must refuse
  // them. Keys with Ctrl, Alt or Command stay JupyterLab's, and so do Shift+Enter and Escape.
  function shield(event) {
    shielded?.removeAttribute(REFUSAL);
    if (!shell.root.contains(event.target)) return;
    const runsOn = event.shiftKey && event.key === "Enter";
    const theirs = runsOn || event.key === "Escape" || event.ctrlKey || event.metaKey || event.altKey;
    shielded = theirs ? null : event.target;
    shielded?.setAttribute(REFUSAL, "true");
  }

  model.on("change:view", update);
  model.on("comm_live_update", lost);
  addEventListener("keydown", shield, true);
  update();
  return () => {
    model.off("change:view", update);
    model.off("comm_live_update", lost);
    removeEventListener("keydown", shield, true);
    shell.close();
  };
}

export default { render };
