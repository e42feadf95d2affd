// "Make a picture to share". Plain http has no share sheet, so the picture is also shown, to hold or to save.
import { pictureOf } from "./picture/painting.js";
import { storyIn } from "./picture/reading.js";

const [make, failure, holder, share, save] = [
  "make-picture",
  "no-picture",
  "picture",
  "share-picture",
  "save-picture",
].map((id) => document.getElementById(id));

async function showPicture() {
  await document.fonts.ready;
  const canvas = pictureOf(storyIn(document.getElementById("story")));
  const blob = await new Promise((resolve) => canvas.toBlob(resolve));
  const files = [new File([blob], save.download, { type: blob.type })];
  const image = holder.querySelector("img");
  Object.assign(image, { src: canvas.toDataURL(), width: canvas.width, height: canvas.height });
  save.href = URL.createObjectURL(blob);
  share.hidden = !navigator.canShare?.({ files });
  share.onclick = () => navigator.share({ files }).catch(() => {}); // also when the guest thinks better of it
  await image.decode();
  make.hidden = true;
  holder.hidden = false;
  holder.focus({ preventScroll: true });
  holder.scrollIntoView({ block: "center" });
}

make.addEventListener("click", async () => {
  make.disabled = failure.hidden = true;
  await showPicture().catch(() => {
    make.disabled = failure.hidden = false;
  });
});
