// The page that `html` writes, driven in a headless browser. `.ci/page` runs this once for each.

import "./cases/code.js";
import "./cases/drawing.js";
import "./cases/explore.js";
import "./cases/iteration.js";
import "./cases/large.js";
import "./cases/layout.js";
import "./cases/numbers.js";
import "./cases/play.js";
import "./cases/plot.js";
import "./cases/sums.js";
