"""sgc compiles Sanguosha card designs. Programs use `sgc.runtime` and a built package."""
