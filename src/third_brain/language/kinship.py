"""Words for family, in lower case."""

# What follows "my".
CLOSE_FAMILY = frozenset(
    """
    wife husband partner girlfriend boyfriend fiancé fiancée son daughter kid children mother mum mom father dad parent
    sister brother
    """.split()
)
# What stands in for a name: "ring Mum".
USED_AS_NAMES = frozenset("mum mom mummy mommy dad daddy grandma grandpa granny grandad nana oma opa".split())
# What goes before a name: "Aunt Rosa".
USED_AS_TITLES = frozenset("aunt auntie uncle".split())
