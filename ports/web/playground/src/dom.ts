// Text reaches the page only as text nodes, so a name from a file or a link is never markup.

export function find<Type extends HTMLElement = HTMLElement>(selector: string): Type {
    const element = document.querySelector<Type>(selector);
    if (!element) {
        throw new Error(`the page has no ${selector}`);
    }
    return element;
}

export function create<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    properties: Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">> = {},
    ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
}

/** For what is set every frame: the same text again would cost a layout. */
export function setText(element: HTMLElement, text: string): void {
    if (element.textContent !== text) {
        element.textContent = text;
    }
}

export function count(number: number, noun: string): string {
    return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Shows a message at the foot of the page until it is dismissed. With "" it hides the last one. */
export function notify(text: string): void {
    find("#notice").hidden = !text;
    find("#notice p").textContent = text;
}

export function messageOf(error: unknown): string {
    return error instanceof Error ? error.message : String(error);
}

/** Starts a job that nothing waits for, and shows its failure. */
export function run(job: Promise<unknown>): void {
    job.catch((error: unknown) => notify(messageOf(error)));
}

/** The button says for a moment how it went. A page that is served without HTTPS has no clipboard to write to. */
export async function copyFrom(source: HTMLElement, button: HTMLElement): Promise<void> {
    const label = (button.dataset.label ??= button.textContent);
    try {
        await navigator.clipboard.writeText(source instanceof HTMLInputElement ? source.value : source.textContent);
        button.textContent = "Copied";
    } catch {
        if (source instanceof HTMLInputElement) {
            source.select();
        } else {
            getSelection()?.selectAllChildren(source);
        }
        button.textContent = "Selected: copy it";
    }
    setTimeout(() => (button.textContent = label), 2000);
}

/** Arrow keys move among the tabs, and Tab moves past them. Returns a function that selects a tab. */
export function connectTabs(list: HTMLElement): (tab: HTMLElement) => void {
    const tabs = [...list.querySelectorAll("button")];
    const select = (chosen: HTMLElement): void => {
        for (const tab of tabs) {
            tab.ariaSelected = String(tab === chosen);
            tab.tabIndex = tab === chosen ? 0 : -1;
            find(`#${tab.getAttribute("aria-controls")}`).hidden = tab !== chosen;
        }
    };
    tabs.forEach((tab, index) => {
        tab.onclick = () => select(tab);
        tab.onkeydown = ({ key }) => {
            const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
            if (step) {
                const next = tabs[(index + step + tabs.length) % tabs.length];
                select(next);
                next.focus();
            }
        };
    });
    select(tabs[0]);
    return select;
}
