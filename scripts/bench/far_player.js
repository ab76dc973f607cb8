// A player for far.py. It has the pages' own connection and race timing, and draws nothing.

async ({ code, token }) => {
  const { Connection } = await import("/web/core/connection.js");
  const { cover, diceDrawn } = await import("/web/games/novosely/reaction_time.js");
  const PATIENCE_MS = 20000;
  document.body.id = "page";
  const waiting = new Set();
  const connection = new Connection(code, token, {
    gone: () => {},
    changed: () => waiting.forEach((check) => check()),
  });

  /** When a condition on the view first held, or null if it did not in time. */
  const when = (condition, ms) =>
    new Promise((done) => {
      const end = (at) => waiting.delete(check) && done(at);
      const check = () => connection.ready && condition(connection.view) && end(Date.now());
      waiting.add(check);
      setTimeout(() => end(null), ms);
      check();
    });

  window.player = {
    ready: () => when(({ actions }) => actions.length, PATIENCE_MS),

    /** When a sentence showed in the tale, and when its prompt came. */
    watch({ text, card }) {
      const latest = ({ prompts }) => prompts.find((each) => each.card === card)?.until ?? 0;
      const before = latest(connection.view);
      return Promise.all([
        when(({ tale }) => tale.some((entry) => entry.text === text), PATIENCE_MS),
        when((view) => latest(view) > before, PATIENCE_MS),
      ]);
    },

    /** Send a sentence, and give the time of the tap. */
    async say(text) {
      const tapped = Date.now();
      await connection.act(connection.offer("say"), { text });
      return tapped;
    },

    /** Cover the right house this long after seeing the dice. */
    async race({ round, ms }) {
      const isOn = ({ play }) => play?.round.number === round && play.round.phase === "racing";
      if (!(await when(isOn, PATIENCE_MS / 2))) return;
      diceDrawn(connection, [connection]);
      // A touch event carries the time of the touch, however late its handler runs.
      const timeStamp = performance.now() + ms;
      const { grid, round: race } = connection.view.play;
      const faces = Object.entries(race.faces);
      const house = grid.find(({ features }) =>
        faces.every(([die, face]) => features[die] === face),
      );
      await new Promise((done) => setTimeout(done, ms));
      await cover(connection, house.owner === null ? house.id : "rescue", { timeStamp });
    },
  };
};
