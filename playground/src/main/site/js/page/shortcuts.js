// Keys press the button whose `aria-keyshortcuts` names them.

addEventListener(
  "keydown",
  (event) => {
    const control = event.ctrlKey || event.metaKey ? "Control+" : "";
    const keys = control + (event.shiftKey ? "Shift+" : "") + event.key;
    const named = [...document.querySelectorAll("button")].filter((button) =>
      button.ariaKeyShortcuts?.split(" ").includes(keys),
    );
    // The debugger's buttons, while they show, take their keys from the one that starts it.
    const target = named.findLast((button) => button.checkVisibility()) ?? named.at(0);
    if (target && !event.altKey && !document.querySelector("dialog[open]")) {
      event.preventDefault();
      event.stopPropagation();
      target.click();
    }
  },
  { capture: true },
);
