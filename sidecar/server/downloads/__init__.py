"""What is served over HTTP: the table, the Foundry module and the PlanarAlly mod."""
