import { waitForServer } from "./lib/outage.js";

if (location.pathname !== "/offline") waitForServer().then(() => location.reload());
