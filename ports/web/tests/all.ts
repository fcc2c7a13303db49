// In one process, so that the browser starts once.
import "./canvas.test.js";
