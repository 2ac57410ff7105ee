// Added to SimCord's page, which stays where it is when a reply comes or a message grows.
{
  const FOLLOW_MS = 1500; // Long enough for a picture to load.
  const timeline = document.getElementById("channel-timeline");
  let followed = null;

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
    const edited = new Set(changes.map((change) => change.target));
    const messages = [...timeline.querySelectorAll(".channel-message")];
    const message = messages.findLast((one) => added.has(one) || edited.has(one));
    if (message) {
      followed = { message, isNew: added.has(message), until: performance.now() + FOLLOW_MS };
    }
  }).observe(timeline, { childList: true, subtree: true });

  for (const scrolling of ["wheel", "touchstart", "pointerdown", "keydown"]) {
    timeline.addEventListener(scrolling, () => (followed = null), { passive: true });
  }
  follow();
}
