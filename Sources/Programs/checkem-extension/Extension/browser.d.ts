// The part of the browsers' interface that the extension uses, for the type checker.

interface Listeners<Listener> { addListener(listener: Listener): void }
interface Tab { id: number; url?: string }
interface MenuClick { menuItemId: string; editable: boolean; frameId: number; frameUrl?: string }
interface Target { tabId: number; allFrames?: boolean; frameIds?: number[]; documentIds?: string[] }

interface Injection {
  target: Target;
  files?: string[];
  func?: (argument: any) => unknown;
  args?: unknown[];
  injectImmediately?: boolean;
}

interface FillRequest { origin: string; hasField: boolean; wantsAnother: boolean; isRepeated?: boolean }
interface HostMessage { look?: { length: number }; fill?: { code: string }; done?: {}; error?: { message: string } }

interface Port {
  error?: { message: string };
  postMessage(message: FillRequest | { field: string }): void;
  onMessage: Listeners<(message: HostMessage) => void>;
  onDisconnect: Listeners<() => void>;
}

interface Element { checkVisibility(options: { checkOpacity: boolean; checkVisibilityCSS: boolean }): boolean }

declare const chrome: {
  runtime: {
    lastError?: { message: string };
    onInstalled: Listeners<() => void>;
    connectNative(name: string): Port;
    sendNativeMessage(name: string, message: FillRequest): Promise<HostMessage>;
  };
  i18n: { getMessage(name: string): string };
  action: {
    onClicked: Listeners<(tab: Tab) => void>;
    setBadgeText(details: { text: string }): void;
    setTitle(details: { title: string }): void;
  };
  contextMenus: {
    onClicked: Listeners<(click: MenuClick, tab?: Tab) => void>;
    create(item: { id: string; title: string; contexts: string[] }): void;
  };
  scripting: {
    executeScript(injection: Injection): Promise<{ frameId: number; documentId?: string; result: any }[]>;
  };
};
