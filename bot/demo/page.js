// Added to SimCord's page, which stays where it is when a reply comes or a message grows.
{
  const FOLLOW_MS = 1500; // Long enough for a picture to load.
  const timeline = document.getElementById("channel-timeline");
  const lastRead = new WeakMap();
  let followed = null;

  // Opening a menu redraws every message, and a scroll would close it again.
  function hasNews(message) {
    const pictures = [...message.querySelectorAll("img")].map((picture) => picture.alt);
    const reading = message.textContent + pictures.join();
    const hasChanged = lastRead.get(message) !== reading;
    lastRead.set(message, reading);
    return hasChanged && !message.querySelector("[aria-expanded=true]");
  }

  function follow() {
    if (followed && performance.now() < followed.until) {
      const { message, isNew } = followed;
      // A new message is read from its top. An edited one is played by the buttons at its foot.
      const isTall = message.offsetHeight > timeline.clientHeight;
      message.scrollIntoView({ block: !isTall ? "nearest" : isNew ? "start" : "end" });
    }
    requestAnimationFrame(follow);
  }

  new MutationObserver((changes) => {
    const added = new Set(changes.flatMap((change) => [...change.addedNodes]));
    const messages = [...timeline.querySelectorAll(".channel-message")];
    const message = messages.filter(hasNews).at(-1);
    if (message) {
      followed = { message, isNew: added.has(message), until: performance.now() + FOLLOW_MS };
    }
  }).observe(timeline, { childList: true, subtree: true });

  for (const scrolling of ["wheel", "touchstart", "pointerdown", "keydown"]) {
    timeline.addEventListener(scrolling, () => (followed = null), { passive: true });
  }
  follow();

  // The page's emoji font draws these two in black, on a dark ground.
  const plain = ["DejaVu Sans", "Segoe UI Symbol", "Menlo"].map((name) => `local("${name}")`);
  const suits = new FontFace("Noto Color Emoji", plain.join(), { unicodeRange: "U+2660,U+2663" });
  suits.load().then(() => document.fonts.add(suits), () => {});
}
