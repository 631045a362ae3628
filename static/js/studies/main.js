import { enableDeleting } from "./deleting.js";

enableDeleting(() => location.reload());
addEventListener("pageshow", (event) => event.persisted && location.reload());
