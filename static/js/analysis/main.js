/** The checker's box: sends it without leaving the page, and shows what comes back. */

import { announce, find, parsePage, setText, submit } from "../lib/dom.js";
import { clearFailures, fieldsOf, showFailure } from "../lib/forms.js";
import { post } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { Explorer } from "./explorer.js";
import { enablePictures } from "./picture.js";

/** @type {HTMLFormElement} */
const form = find("#paste-form");
/** @type {HTMLTextAreaElement} */
const box = find("textarea", form);
/** @type {HTMLInputElement} */
const upload = find('[name="file"]', form);
/** @type {HTMLInputElement} */
const runLength = find('[name="k"]', form);
/** @type {HTMLSelectElement} */
const encoding = find('[name="encoding"]', form);
const result = find("#result");
let current = new AbortController();
let sending = new AbortController();
let address = location.search;
/** @type {{file: File, text: string} | null} The last file, and what it put in the box. */
let opened = null;

function explore() {
  current.abort();
  current = new AbortController();
  if (result.querySelector("#study")) new Explorer(result, current.signal);
}

/** @param {FormData} fields */
async function check(fields) {
  sending.abort();
  sending = new AbortController();
  const { signal } = sending;
  const working = find("#working");
  const file = fields.get("file");
  const size =
    file instanceof File && file.name ? file.size : new Blob([String(fields.get("text"))]).size;
  clearFailures();
  setText(working, t("Checking…"));
  try {
    const most = Number(form.dataset.most);
    if (size > most)
      throw new Error(t("The input is larger than {most} MB.", { most: most >> 20 }));
    const onBusy = () => setText(working, t("The server is busy. Trying again…"));
    const html = await (
      await post("/check", fields, { signal, onBusy, large: size > 2 ** 20 })
    ).text();
    setText(working, "");
    const sent = file instanceof File && file.name ? file : null;
    show(parsePage(html), sent !== null);
    opened = sent && { file: sent, text: box.value };
  } catch (error) {
    if (signal.aborted) return;
    showFailure(form, error);
  }
  upload.value = "";
  setText(working, "");
}

/**
 * @param {DocumentFragment} page It leaves out a very large text, which then stays as typed.
 * @param {boolean} fromFile
 */
function show(page, fromFile) {
  if (fromFile || !page.querySelector("#text-left-out"))
    box.value = /** @type {HTMLTextAreaElement} */ (find("textarea", page)).value;
  runLength.value = find('[name="k"]', page).getAttribute("value") ?? "";
  if (runLength.value || page.querySelector("[data-note=encoding]"))
    find(".options").setAttribute("open", "");
  result.replaceChildren(...find("#result", page).childNodes);
  const link = result.querySelector(".book-nav") ? null : result.querySelector("#permalink");
  history.pushState(null, "", link?.getAttribute("href") ?? "/check");
  address = location.search;
  explore();
  result.focus({ preventScroll: true });
  result.scrollIntoView({ block: result.querySelector("#board") ? "start" : "nearest" });
  announce(result.querySelector(".verdict, h2")?.textContent ?? "");
}

document.addEventListener("submit", (event) => {
  const { target, submitter } = event;
  if (!(target instanceof HTMLFormElement && target.matches("#paste-form, [data-paste]"))) return;
  event.preventDefault();
  const fields = fieldsOf(target, submitter);
  // The box holds none of a large file, and none of a binary file's faults.
  const isOfFile = fields.has("item") || fields.has("sheet") || !fields.get("text");
  if (opened?.text === box.value && isOfFile) fields.set("file", opened.file);
  check(fields);
});

function openFile() {
  if (opened) encoding.value = ""; // It was chosen for the last file.
  check(new FormData(form));
}

upload.addEventListener("change", openFile);
encoding.addEventListener("change", () => {
  if (opened?.text !== box.value) return;
  const fields = new FormData(form);
  fields.set("file", opened.file);
  check(fields);
});
box.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) submit(form);
});
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    const carried = /** @type {DragEvent} */ (event).dataTransfer;
    if (!carried?.types.includes("Files")) return;
    event.preventDefault();
    form.classList.toggle("dropping", type === "dragover");
    if (type !== "drop") return;
    upload.files = carried.files;
    openFile();
  });
}
addEventListener("popstate", () => location.search === address || location.reload());
addEventListener("languagechosen", (event) => {
  if (!box.value.trim()) return;
  event.preventDefault();
  form.submit();
});
enablePictures();
if (result.querySelector("#board")) result.scrollIntoView();
explore();
