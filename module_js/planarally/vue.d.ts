/** PlanarAlly's page supplies it. */
declare module "vue" {
  export function h(tag: string, props: object): unknown;
  export function ref<T>(value: T): { value: T };
  export function watchEffect(effect: () => void): () => void;
}
