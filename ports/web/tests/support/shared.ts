// One site, browser and tab for all the tests of a run.
import { after, before } from "node:test";
import { writePlain } from "./scenes.js";
import { Site, type Tab } from "./site.js";

export const site = new Site();
export let tab: Tab;

before(async () => {
    tab = await (await site.start()).open();
    writePlain(site);
});
after(() => site.stop());
