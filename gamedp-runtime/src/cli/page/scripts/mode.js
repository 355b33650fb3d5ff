// What every tab does.

class Mode {
  /** The id of the element that the tab fills. */
  pane;
  /** @type {HTMLElement[]} */
  controls = [];

  /** @returns {string} */
  status() {
    return "";
  }

  /** Fits a pane other than the board to the room that it has. */
  fit() {}

  /** Stops what runs by itself, when another tab is opened. */
  leave() {}
}
