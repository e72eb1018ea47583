// Rideable: flags on both tokens, and the rider is moved after its mount by whoever moved that.

export function init() {
  game.Rideable = {
    async UnMountbyID([id], scene) {
      const { tokens } = game.scenes.get(scene);
      await tokens.get(id).setFlag("Rideable", "RidingFlag", false);
      await tokens
        .find((mount) => mount.flags.Rideable?.RidersFlag?.includes(id))
        .setFlag("Rideable", "RidersFlag", []);
    },
  };
  Hooks.on("moveToken", (mount, { destination: { x, y } }, _, user) => {
    if (!user.isSelf) return;
    for (const id of mount.flags.Rideable?.RidersFlag ?? []) mount.parent.tokens.get(id).move({ x, y });
  });
}
