"""The endings that textbooks teach first. Each table brings those that captures lead to."""

COMMON_ENDINGS = (
    "KPPkaab",
    "KPPkabb",
    "KNkaabb",
    "KNkpa",
    "KNkpb",
    "KCAkaabb",
    "KNPkaab",
    "KCPkaa",
    "KRkaabb",
    "KRknaa",
    "KRknbb",
    "KRknab",
    "KRkcaa",
    "KRkcbb",
    "KRkcab",
    "KRkpp",
)
