async function returnIfReachable() {
  const health = await fetch("/healthz").catch(() => null);
  if (health?.ok && location.pathname !== "/offline") location.reload();
}

setInterval(returnIfReachable, 2000);
addEventListener("online", returnIfReachable);
