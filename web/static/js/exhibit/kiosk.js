// Keeps visitors on the page, and lets staff through.
import { props } from "../lib/ui.js";

const HOLD_MS = 5000;

const toStaff = () => location.assign("/croupier/staff");

export function holdVisitors() {
  const refuse = (event) => event.preventDefault();
  for (const name of ["contextmenu", "dragstart", "selectstart"]) {
    document.addEventListener(name, refuse);
  }
  document.addEventListener("keydown", (event) => {
    if (event.key === "F2") toStaff();
    else if (event.altKey || event.ctrlKey || event.metaKey || /^F\d/.test(event.key)) refuse(event);
  });
}

let holding;
const letGo = () => clearTimeout(holding);

/** For the title. Until a PIN is set, a visitor who found this way in could choose one. */
export const staffDoor = props.pin && {
  onPointerDown() {
    letGo();
    holding = setTimeout(toStaff, HOLD_MS);
  },
  onPointerUp: letGo,
  onPointerLeave: letGo,
  onPointerCancel: letGo,
};
