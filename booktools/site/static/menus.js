// On a narrow screen the theme shows each menu as a dialog, and leaves it open over the page.
for (const side of ["primary", "secondary"]) {
  const menu = document.getElementById(`pst-${side}-sidebar`);
  const dialog = document.getElementById(`pst-${side}-sidebar-modal`);
  const opener = document.querySelector(`.${side}-toggle`);
  if (!menu || !dialog || !opener) continue;

  // The theme moves the menu's contents into the dialog, and this button with them.
  const close = document.createElement("button");
  Object.assign(close, { type: "button", className: "close-button", textContent: "Close" });
  menu.prepend(close);
  dialog.ariaLabel = side === "primary" ? "Contents" : "On this page";

  function leave(byKeyboard) {
    dialog.close();
    // The theme forgets the opener. After a tap, focus would only bring up its tooltip.
    if (byKeyboard) opener.focus({ preventScroll: true });
  }
  close.addEventListener("click", (event) => leave(event.detail === 0));
  dialog.addEventListener("keydown", (event) => event.key === "Escape" && leave(true));
  dialog.addEventListener("click", (event) => event.target.closest("a[href]") && leave(false));
}
