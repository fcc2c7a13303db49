// The front page: every effect in a tile. A tile loads when it comes into view, and plays only while it is there.
import type { Background } from "./backgrounds.js";
import { count, create, find, reducedMotion, run } from "./dom.js";
import type { Library } from "./library.js";
import { Playback } from "./playback.js";
import { describePreset, type Group, groups, presets } from "./presets.js";
import { loadProject, type Project } from "./project.js";
import type { Screen } from "./screen.js";
import { playWordmark } from "./wordmark.js";

/** The canvas scrolls with the page, and reaches this far past the window so that a fast scroll shows no edge. */
const MARGIN = 120;
const PAGE: Background = { pattern: "flat", color: [14 / 255, 13 / 255, 19 / 255] };

interface Tile {
    element: HTMLElement;
    background: Background;
    load(): Promise<Playback | undefined>;
    playback?: Playback;
    isRequested?: boolean;
}

export class Gallery {
    private readonly page = find("#gallery");
    private readonly tiles = new Map<Element, Tile>();
    private readonly visible = new Set<Tile>();
    private readonly observer = new IntersectionObserver((changes) => this.noteVisibility(changes), {
        rootMargin: `${MARGIN}px`,
    });
    private readonly title: Tile;
    private isPaused = false;
    private scroll = 0;

    constructor(
        private readonly library: Library,
        private readonly screen: Screen,
    ) {
        const area = find("#wordmark");
        this.title = { element: area, background: PAGE, load: () => playWordmark(area, find("#wordmark h1")) };
        new ResizeObserver(() => this.reloadTitle()).observe(area);
        find("#gallery-pause").onclick = () => this.setPaused(!this.isPaused);
        reducedMotion.addEventListener("change", () => this.setPaused(reducedMotion.matches));
        this.setPaused(reducedMotion.matches);
    }

    private setPaused(isPaused: boolean): void {
        this.isPaused = isPaused;
        find("#gallery-pause").textContent = isPaused ? "Play" : "Pause";
    }

    /** `lastId` is the effect that was open, whose tile takes the focus back. */
    show(lastId?: string): void {
        this.page.hidden = false;
        this.page.prepend(this.screen.canvas);
        document.title = "mote playground";
        this.fill();
        scrollTo(0, this.scroll);
        [...this.page.querySelectorAll("a")].find(({ hash }) => hash === `#${lastId}`)?.focus();
    }

    hide(): void {
        this.scroll = this.page.hidden ? this.scroll : scrollY;
        this.page.hidden = true;
        this.screen.canvas.removeAttribute("style");
    }

    private fill(): void {
        this.observer.disconnect();
        this.visible.clear();
        this.tiles.delete(this.title.element);
        this.tiles.forEach(({ playback }) => playback?.destroy());
        this.tiles.clear();
        this.watch(this.title);

        const sections = groups.map((group) =>
            this.createSection(
                group,
                Object.keys(group.presets).map((name) => this.createTile(group, name, name)),
            ),
        );
        const { own } = this.library;
        if (own.length > 0) {
            sections.unshift(this.createOwnSection(own));
        }
        find("#groups").replaceChildren(...sections);
        this.screen.isStale = true;
    }

    private createSection({ title, caption, accent }: Group, tiles: HTMLElement[]): HTMLElement {
        const header = create("header", {}, create("h2", {}, title), create("p", {}, caption));
        const section = create("section", { className: "group" }, header, ...tiles);
        section.style.setProperty("--accent", accent);
        return section;
    }

    private createTile(group: Group, id: string, name: string): HTMLElement {
        const title = presets.has(id) ? describePreset(id) : name;
        const note = create("small", {}, this.library.isEdited(id) ? "edited" : "");
        const link = create("a", { href: `#${id}`, title }, create("span", {}, name), note);
        const element = create("div", { className: "tile" }, link);
        const load = async (): Promise<Playback | undefined> => {
            try {
                const project = await this.library.get(id);
                const effect =
                    project && (await loadProject(project, await this.library.filesOf(project), project.goodText));
                return effect && new Playback(effect, presets.get(project.preset ?? ""));
            } catch {
                // Opening it shows why.
                note.textContent = "does not load";
                return undefined;
            }
        };
        this.watch({ element, background: { pattern: "dots", color: group.background }, load });
        return element;
    }

    private createOwnSection(projects: Project[]): HTMLElement {
        const caption = `${count(projects.length, "effect")}, kept in this browser`;
        const group: Group = {
            title: "Yours",
            caption,
            accent: "var(--text)",
            background: [0.1, 0.1, 0.125],
            presets: {},
        };
        const tiles = projects.map((project) => {
            const tile = this.createTile(group, project.id, project.name);
            const onclick = (): void => run(this.remove([project]));
            tile.append(create("button", { className: "round", ariaLabel: `Remove ${project.name}`, onclick }, "×"));
            return tile;
        });
        const section = this.createSection(group, tiles);
        section.firstElementChild?.append(
            create("button", { onclick: () => run(this.remove(projects)) }, "Remove all"),
        );
        return section;
    }

    private async remove(projects: Project[]): Promise<void> {
        const edited = projects.filter(({ id }) => this.library.isEdited(id)).map(({ name }) => name);
        if (edited.length === 0 || confirm(`Your edits to ${edited.join(", ")} will be lost.`)) {
            for (const project of projects) {
                await this.library.remove(project);
            }
            this.fill();
            find(".tile a").focus({ preventScroll: true });
        }
    }

    private watch(tile: Tile): void {
        this.tiles.set(tile.element, tile);
        this.observer.observe(tile.element);
    }

    private noteVisibility(changes: IntersectionObserverEntry[]): void {
        for (const { target, isIntersecting } of changes) {
            const tile = this.tiles.get(target);
            if (tile && isIntersecting) {
                this.visible.add(tile);
                if (!tile.isRequested) {
                    run(this.start(tile));
                }
            } else if (tile) {
                this.visible.delete(tile);
            }
        }
        this.screen.isStale = true;
    }

    private reloadTitle(): void {
        if (this.title.playback && !this.page.hidden) {
            run(this.start(this.title));
        }
    }

    private async start(tile: Tile): Promise<void> {
        tile.isRequested = true;
        const playback = await tile.load();
        if (!this.tiles.has(tile.element)) {
            playback?.destroy();
            return;
        }
        playback?.seek(playback.still);
        tile.playback?.destroy();
        tile.playback = playback;
        tile.element.dataset.loaded = String(playback !== undefined);
        this.screen.isStale = true;
    }

    frame(seconds: number): void {
        const { screen } = this;
        if (this.isPaused && !screen.isStale) {
            return;
        }
        const height = Math.min(innerHeight + 2 * MARGIN, this.page.offsetHeight);
        const top = Math.max(Math.min(Math.round(scrollY) - MARGIN, this.page.offsetHeight - height), 0);
        screen.canvas.style.height = `${height}px`;
        screen.canvas.style.transform = `translateY(${top}px)`;
        screen.begin();
        for (const { element, background, playback } of this.visible) {
            const box = element.getBoundingClientRect();
            if (!this.isPaused && box.bottom > 0 && box.top < innerHeight) {
                playback?.update(seconds);
            }
            screen.draw(box, background, playback);
        }
    }
}
