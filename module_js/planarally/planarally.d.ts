// biome-ignore lint/suspicious/noExplicitAny: this version of PlanarAlly publishes no types
type Untyped = any;

/** What `initGame` is given. Numbers are the ids that one page has for its shapes. */
export interface Api {
  systems: Record<string, Untyped>;
  systemsState: Record<string, Untyped>;
  ui: {
    shape: {
      registerContextMenuEntry(entries: (local: number) => object[]): void;
      registerTab(tab: object, filter: (local: number, editable: boolean) => boolean): void;
    };
  };
  getShape(local: number): Untyped;
  getGlobalId(local: number): string;
  getOrLoadDataBlock(which: object, options: object): Promise<{ data: object; sync(): void }>;
}
