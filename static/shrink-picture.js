// Shrinks a photo as soon as it is chosen, so that a phone sends a twentieth of it.
// Where that fails, the photo goes as it is, and the server shrinks it or says what is wrong.

import { request } from "./requests.js";

const QUALITY = 0.92;
const SMALL_ENOUGH = 500_000;
const EXIF_FLAG = 0b1000;

const shrinking = new WeakMap();
let readyForm = null;

async function shrunk(file, longestSide) {
  const photo = await createImageBitmap(file);
  const scale = Math.min(1, longestSide / Math.max(photo.width, photo.height));
  const canvas = document.createElement("canvas");
  canvas.width = Math.ceil(photo.width * scale);
  canvas.height = Math.ceil(photo.height * scale);
  const pen = canvas.getContext("2d");
  pen.imageSmoothingQuality = "high";
  pen.drawImage(photo, 0, 0, canvas.width, canvas.height);
  // Only a JPEG is sure to have no transparent parts.
  const type = file.type === "image/jpeg" ? file.type : "image/png";
  const blob = await new Promise((resolve) => canvas.toBlob(resolve, type, QUALITY));
  return new File([blob], file.name, { type });
}

// Chromium does not turn a WebP as its EXIF says, so one that has any is left to the server.
async function isWebpWithExif(file) {
  const head = new Uint8Array(await file.slice(0, 21).arrayBuffer());
  const kind = String.fromCharCode(...head.slice(8, 16));
  return kind === "WEBPVP8X" && (head[20] & EXIF_FLAG) !== 0;
}

async function shrinkChosen(input) {
  const [file] = input.files;
  if (!file || file.size < SMALL_ENOUGH || (await isWebpWithExif(file))) return;
  // Half as large again, so that the server's finer filter has the last word.
  const small = await shrunk(file, input.dataset.shrinkTo * 1.5).catch(() => null);
  if (!small || input.files[0] !== file) return;
  const choice = new DataTransfer();
  choice.items.add(small);
  input.files = choice.files;
}

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.shrinkTo) return;
  const { form } = target;
  shrinking.set(form, shrinkChosen(target));
  if ("sendAtOnce" in form.dataset && target.files.length) form.requestSubmit();
});

// Sent with no signal, the form would give way to an error page, and take the photo with it.
document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!shrinking.has(form) || form === readyForm) return;
  event.preventDefault();
  if (form.ariaBusy) return;

  const unsent = form.querySelector("[data-unsent]");
  unsent.hidden = true;
  form.ariaBusy = "true";
  const answer = await request("/healthz");
  await shrinking.get(form);
  if (!answer?.isOurs) {
    form.ariaBusy = null;
    unsent.hidden = false;
    return;
  }
  readyForm = form;
  form.requestSubmit(event.submitter);
  readyForm = null;
});

// Back can bring the page out of the browser's memory, as it was while sending.
addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll("form[aria-busy]")) form.ariaBusy = null;
});
