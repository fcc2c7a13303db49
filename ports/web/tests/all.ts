// In one process, so that the browser starts once.
import "./canvas.test.js";
import "./load.test.js";
import "./world.test.js";
import "./pixi.test.js";
import "./phaser.test.js";
import "./package.test.js";
import "./playground.test.js";
