export const ref = (value) => ({ value });
export const h = (tag, props) => ({ tag, ...props });
export const watchEffect = (effect) => effect() ?? (() => {});
