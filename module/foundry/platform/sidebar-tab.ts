import { MODULE } from "../basics/settings.ts";

export function registerTab(screen: { mount(container: HTMLElement): void; focus(): void }): void {
  class KeyholeTab extends foundry.applications.sidebar.AbstractSidebarTab {
    static override tabName = MODULE;
    static override DEFAULT_OPTIONS = { window: { title: "KEYHOLE.title" } };

    protected override async _renderHTML(): Promise<null> {
      return null;
    }

    protected override _replaceHTML(_: unknown, content: HTMLElement): void {
      screen.mount(content);
    }
  }
  // Foundry takes Tab for its tokens, so there may be no tabbing to the sidebar.
  game.keybindings.register(MODULE, "tab", {
    name: "KEYHOLE.goToTab",
    editable: [{ key: "KeyK", modifiers: ["Alt"] }],
    onDown() {
      (ui as unknown as Record<typeof MODULE, KeyholeTab>)[MODULE].activate();
      screen.focus();
      return true;
    },
  } as never);
  const config = CONFIG.ui as unknown as Record<string, unknown> & { sidebar: { TABS: Record<string, unknown> } };
  const { settings, ...others } = config.sidebar.TABS;
  const tab = { icon: "fa-solid fa-key", tooltip: "KEYHOLE.title" };
  // Foundry's own settings stay last.
  config.sidebar.TABS = { ...others, [MODULE]: tab, ...(settings !== undefined && { settings }) };
  config[MODULE] = KeyholeTab;
}
