"""Word lists for recognising names. All are in lower case without accents, except TECHNOLOGIES."""

from functools import cache
from importlib.resources import files

from third_brain.language import kinship


def _words(text: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in text.split())


TECHNOLOGIES = {
    name.lower(): name
    for name in _words(
        """
        ActiveRecord Airflow Android Angular Ansible Apache Arduino Astro AWS Azure Babel Bash BigQuery Bootstrap
        Bundler C# C++ Cassandra ChatGPT Chrome Claude_Code ClickHouse Clojure Cloudflare CMake Confluence CSS curl
        Cypress Dart Datadog Debian Deno Django Docker Drizzle DynamoDB Ecto Elasticsearch Electron Elixir Emacs Erlang
        ESLint Excel Express FastAPI ffmpeg Figma Firebase Firefox Flask Flutter fzf Gatsby GCP Git GitHub
        GitHub_Actions GitLab Gmail Go Gradle Grafana GraphQL grep gRPC Haskell Helm Heroku Homebrew HTML HTTP iOS Java
        JavaScript Jenkins Jest Jira jq jQuery JSON Jupyter Kafka Kotlin Kubernetes Laravel LaTeX Linux Lua macOS
        Magento MariaDB Markdown Maven Memcached MongoDB MySQL Neo4j Neovim Netlify Next.js nginx Node.js Notion npm
        NumPy OAuth Obsidian OCaml Ollama Oracle pandas Perl pgvector Phoenix PHP pip Playwright pnpm Postgres
        PowerShell Prisma Prometheus pytest Python PyTorch RabbitMQ Rails Raspberry_Pi React React_Native Reason Redis
        Redux Remix ripgrep RSpec Ruby Rust S3 Safari Salesforce Sass Scala sed Sentry Shopify Sidekiq Slack Snowflake
        Spark SQL SQL_Server SQLite SSH Streamlit Stripe Supabase Svelte Swift systemd Tailwind Telegram TensorFlow
        Terraform tmux TypeScript Ubuntu Unix Vercel Vim Vite VS_Code Vue WebAssembly webpack Windows WordPress Xcode
        XState YAML Yarn Zod Zoom Zsh
        """
    )
}
OTHER_SPELLINGS = {
    "postgresql": "postgres",
    "psql": "postgres",
    "js": "javascript",
    "k8s": "kubernetes",
    "golang": "go",
    "nodejs": "node.js",
    "nextjs": "next.js",
    "vscode": "vs code",
    "visual studio code": "vs code",
    "mac osx": "macos",
    "mac os x": "macos",
    "tailwindcss": "tailwind",
    "react.js": "react",
    "mongo": "mongodb",
    "ruby on rails": "rails",
    "osx": "macos",
    "os x": "macos",
    "reasonml": "reason",
    "nvim": "neovim",
}
# What a code block's label says that its note is about. Shell and data formats say little.
CODE_LANGUAGES = {
    **{name: name for name in _words("clojure css elixir go html java javascript python ruby rust sql typescript vim")},
    "js": "javascript",
    "ts": "typescript",
    "jsx": "react",
    "tsx": "react",
    "py": "python",
    "rb": "ruby",
    "reason": "reason",
}
GIVEN_NAMES = _words(
    """
    aaron adam ahmed aisha alan alex alexander ali alice amanda amelia amir amy ana andrea andrew andy angela anna anne
    anthony arjun ava barbara ben benjamin beth bob brian carl carlos carmen caroline catherine charles charlie
    charlotte chloe chris christina claire clara dan dana daniel dave david deepak diana diego edward elena eli
    elizabeth ella ellie emily emma eric erin ethan eva fatima felix fiona gabriel gary george greg hana hannah hans
    harry hassan helen henry hugo ian ines isaac isabel ivan jacob jake james jamie jan jane jason javier jen jennifer
    jenny jess jessica jim jo joe john jon jonas jonathan jorge jose joseph josh juan julia julie justin kai karen kate
    katie kevin kim kyle lars laura lauren leah lena leo liam linda lisa liz luca lucas lucy luis luke marco marcus
    margaret maria marie marta martin mary matt matthew maya megan mei melissa mia michael michelle miguel mike mohammed
    monica nadia nancy natalie nathan neil nick nicole nina noah nora olga oliver olivia omar oscar pablo patrick paul
    pedro peter phil pierre priya rachel rahul raj ravi rebecca richard rob robert rosa ruth ryan sam samantha sara
    sarah scott sean simon sofia sophia sophie stefan stephen steve susan theo thomas tim tina tom tony victor wei
    william yuki yusuf zoe
    """
)
# Ordinary words as well as names, so they count only with a capital in the middle of a sentence.
ALSO_ORDINARY = _words(
    """
    amber angular apple art astro bash bill bob bootstrap bundler carol cayenne chad chile china chrome cologne curl
    cypress dart dawn drizzle drew electron elixir excel express faith flask flutter frank go grace grant guinea helm
    holly hope ivy jack jan java jersey jest jordan joy lily lima mark max maven nice notion obsidian oracle panama
    pandas pat phoenix pip playwright rails ray react reading reason remix resolute reunion rich rob robin rose ruby
    rust safari sass sentry slack snowflake spark stripe sue swift tailwind target turkey will windows yarn zoom
    """
)
# Written with capitals, yet the name of nothing that the owner would look up.
NOT_NAMES = _words(
    """
    ai ansi api ascii cd ceo cli ci cpu csv cto cv db dns dom dsl dst eod eow es5 es6 eta faq gb gmt gui hr id ip iso
    kb mb orm os pc pdf pid pin pr q1 q2 q3 q4 qa ram readme repl rsvp sdk sha tbd til tv ui uri url usb utc utf uuid
    ux wifi christmas easter english french german spanish italian eastern western central
    """
)
TITLES = _words("mr mrs ms miss dr prof professor") | kinship.USED_AS_TITLES
CALENDAR = _words(
    """
    monday tuesday wednesday thursday friday saturday sunday mondays tuesdays wednesdays thursdays fridays saturdays
    sundays mon tue tues wed thu thur thurs fri sat sun january february march april may june july august september
    october november december feb mar apr jun jul aug sep sept oct nov dec today tomorrow tonight yesterday
    """
)
# Words that say nothing of what a thought is about, and so neither name nor link anything.
EMPTY_WORDS = CALENDAR | _words(
    """
    a about above actually add after again all already also always am an and another any anything are around as asap
    ask at back be because been before being best better between book both bring btw but buy by call came can can't
    cannot check come could day days decided did didn't different do does doesn't doing don't done down during each
    else email even every file find finish first fix for forget from fyi get gets getting give go goes going good got
    had has have having he hello her here hey hi him his how however i i'd i'll i'm i've idea if in instead into is
    isn't it its just keep know last later let like list look made make many maybe me might month more morning most
    much must my need needs never new next no not note now of off oh ok okay on once one only or order other our out
    over own pay pick plan please pm put really remember remind reminder said same say says see send set she should
    show since so some something soon start still such sure take task tell than thanks that the their them then there
    these they thing things think this those though through til time to todo too try two under until up us use used
    using very via want wants was way we we'll we're we've week well went were what when where whether which while who
    why will with within without won't would year yes yet you you'll you're your
    cant didnt doesnt dont gonna gotta hasnt havent ill im isnt ive oops shes thats tmrw um wanna wasnt whats wont
    """
)
_CITIES = _words(
    """
    alaska austin bali bangalore barcelona beijing boston bristol britain california cambridge cologne dallas delhi
    edinburgh england europe florence florida frankfurt geneva glasgow hamburg hawaii kyoto leeds liverpool lyon
    manchester miami milan mumbai munich naples osaka oxford portland porto san_diego san_francisco scotland seattle
    seville texas tuscany uk usa valencia venice wales washington africa asia
    """
)


@cache
def places() -> frozenset[str]:
    """Countries and large cities, mostly from the time zone database."""

    def column(table: str, index: int) -> list[str]:
        lines = files("tzdata.zoneinfo").joinpath(table).read_text("utf-8").lower().splitlines()
        return [line.split("\t")[index] for line in lines if not line.startswith("#")]

    countries = {name.partition(" (")[0] for name in column("iso3166.tab", 1)}
    zones = (zone for zone in column("zone.tab", 2) if zone.count("/") == 1)
    cities = {zone.partition("/")[2] for zone in zones if not zone.startswith(("antarctica", "pacific", "indian"))}
    return _CITIES | countries | {city.replace("_", " ") for city in cities}
