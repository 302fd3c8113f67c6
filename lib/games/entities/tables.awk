# Makes the C rows, or with -v make=manual the manual's page, from a set of entity tables.
# The C rows are one entity_tables, whose name is given with -v name=NAME.
# Give it meanings.tsv, classes.tsv, flags.tsv, defaults.tsv, keys.tsv and games.tsv, in that order.

BEGIN {
    FS = "\t"
    GAMES = split("quake quake2 halflife quake3 hexen2", games, " ")
    NUMBER = "-?[0-9]+(\\.[0-9]+)?"
    NAME = "[A-Za-z0-9_]+"
    for (game in games)
        column[games[game]] = game + 0
}

function fail(place, text) {
    print place ": error: " text | "cat 1>&2"
    failed = 1
    exit 1
}

function expect(text, pattern, what) {
    if (text !~ "^(" pattern ")$")
        fail(here, "expected " what ", found '" text "'")
    return text
}

function symbol(text) {
    gsub(/-/, "_", text)
    return toupper(text)
}

function quoted(text) {
    return text == "-" ? "NULL" : "\"" expect(text, "[-A-Za-z0-9_./ ]*", "a plain name") "\""
}

function box(text,    n) {
    split(expect(text, NUMBER " " NUMBER " " NUMBER " " NUMBER " " NUMBER " " NUMBER, "a box"), n, " ")
    return "{{" n[1] ", " n[2] ", " n[3] "}, {" n[4] ", " n[5] ", " n[6] "}}"
}

function subject(text) {
    if (text in families || text == "world" || text == "any")
        return "{FAMILY_" symbol(text) "}"
    if (!(text in meaning_number))
        fail(here, "expected a family or a meaning, found '" text "'")
    return "{FAMILY_NONE, &entity_meanings[" meaning_number[text] "]}"
}

# The row's cells, from the third on, as the manual shows them.
function shown(    g, text, line) {
    for (g = 1; g <= GAMES; g++) {
        text = $(g + 2)
        gsub(/[^ ]+/, "`&`", text)
        line = line " " (text == "`-`" ? "" : text " ") "|"
    }
    return "| " $1 " | " $2 " |" line "\n"
}

function written(word,    parts, mark) {
    if (word == "-" || word == "=")
        return "{0}"
    mark = sub(/^~/, "", word) ? "true" : "false"
    sub(/^>/, "", word)
    split(word, parts, "+")
    return "{\"" parts[1] "\", " parts[2] + 0 ", " mark "}"
}

function take_meaning_cell(g, cell,    count, words, i, parts, is_read) {
    count = split(cell, words, " ")
    for (i = 1; i <= count && cell != "-" && cell != "="; i++) {
        expect(words[i], "[>~]?" NAME "(\\+[0-9]+)?", "a class")
        is_read = words[i] !~ /^[>~]/
        split(substr(words[i], is_read ? 1 : 2), parts, "+")
        named_at[g, parts[1]] = here
        if (is_read && ++class_meaning_count[g, parts[1]] > 3)
            fail(here, "expected at most three meanings for '" parts[1] "'")
        if (is_read)
            class_meanings[g, parts[1]] = class_meanings[g, parts[1]] "{&entity_meanings[" meaning_count + 0 "], " parts[2] + 0 "}, "
    }
    return written(expect(words[1], ".+", "a class, - or ="))
}

function take_meaning(    g, cells) {
    for (g = 1; g <= GAMES; g++)
        cells = cells take_meaning_cell(g, $(g + 2)) ", "
    families[$2] = 1
    meaning_number[$1] = meaning_count++
    rows[table] = rows[table] "    {" quoted($1) ", " quoted($2) ", FAMILY_" symbol($2) ", {" cells "}},\n"
}

# The C rows are sorted, so that the table itself need not be.
function take_class(    g, i, spawn_box) {
    g = column[expect($1, "quake|quake2|halflife|quake3|hexen2", "a game")]
    if ((g, $2) in class_row)
        fail(here, "expected a new class, found '" $2 "' again")
    spawn_box = $4 == "-" ? "" : ", true, " box($4) ", " expect($5, NUMBER, "a lift")
    class_row[g, $2] = "{" quoted($2) ", {" class_meanings[g, $2] "{0}}, " \
        (expect($3, "point|brush", "point or brush") == "brush" ? "true" : "false") spawn_box "}"
    for (i = ++class_count[g]; i > 1 && class_name[g, i - 1] > $2; i--)
        class_name[g, i] = class_name[g, i - 1]
    class_name[g, i] = $2
}

function cell_in_c(text,    parts) {
    if (table == "flags" && text == "always")
        return "{0, true}"
    if (table == "flags" && expect(text, "-|!?[0-9]+", "a bit, always or -") ~ /^!/)
        return "{" substr(text, 2) ", true}"
    if (table == "flags")
        return "{" text + 0 "}"
    if (table == "defaults")
        return text == "-" ? 0 : expect(text, NUMBER, "a number or -")
    return split(text, parts, "=") > 1 ? "{" quoted(parts[1]) ", " quoted(parts[2]) "}" : "{" quoted(text) "}"
}

function take_row(    g, cells) {
    for (g = 1; g <= GAMES; g++)
        cells = cells cell_in_c($(g + 2)) ", "
    rows[table] = rows[table] "    {" subject($1) ", " quoted($2) ", {" cells "}},\n"
}

function fact_in_c(fact, text) {
    if (fact ~ /-(key|keys|class)$/)
        return quoted(text)
    if (text == "-" || text == "yes")
        return text == "yes"
    if (text ~ / /)
        return box(text)
    return text ~ "^" NUMBER "$" ? text : symbol(fact "-" expect(text, "[a-z]+", "a number or a word"))
}

function take_fact(    g) {
    for (g = 1; g <= GAMES; g++)
        facts[g] = facts[g] "    ." tolower(symbol($1)) " = " fact_in_c($1, $(g + 1)) ",\n"
}

FNR == 1 {
    table = FILENAME
    gsub(/^.*\/|\.tsv$/, "", table)
    width = 0
}

{
    sub(/\r$/, "")
    here = FILENAME ":" FNR
}

/^#/ || /^[ \t]*$/ { next }

!width {
    width = NF
    next
}

{
    if (NF != width)
        fail(here, "expected " width " cells between tabs, found " NF)
    page[table] = page[table] shown()
    if (table == "meanings")
        take_meaning()
    else if (table == "classes")
        take_class()
    else if (table == "games")
        take_fact()
    else
        take_row()
}

function print_game(g,    i) {
    print "static const class_row " games[g] "_classes[] = {"
    for (i = 1; i <= class_count[g]; i++)
        print "    " class_row[g, class_name[g, i]] ","
    print "};\n"
    print "static const play_rules " games[g] "_play = {"
    print "    &" name ", " g - 1 ", " games[g] "_classes, " class_count[g] ",\n" facts[g] "};\n"
}

function print_c(    g) {
    print "/* Made by lib/games/entities/tables.awk. Edit the tables that it was given. */"
    print "#include \"games/entities/tables.h\"\n"
    print "extern const entity_tables " name ";\n"
    print "static const meaning_row entity_meanings[] = {\n" rows["meanings"] "    {0},\n};\n"
    print "static const flag_row spawnflags[] = {\n" rows["flags"] "    {{0}},\n};\n"
    print "static const default_row key_defaults[] = {\n" rows["defaults"] "    {{0}},\n};\n"
    print "static const key_row key_names[] = {\n" rows["keys"] "    {{0}},\n};\n"
    for (g = 1; g <= GAMES; g++)
        print_game(g)
    print "const entity_tables " name " = {\n    entity_meanings, spawnflags, key_defaults, key_names,"
    for (g = 1; g <= GAMES; g++)
        print "    .play[MAPCONV_" symbol(games[g]) "] = &" games[g] "_play,"
    print "};"
}

function print_section(title, text, heads, part) {
    print "\n## " title "\n\n" text "\n"
    print "| " heads " | Quake | Quake II | Half-Life | Quake III | Hexen II |"
    printf "|---|---|---|---|---|---|---|\n%s", page[part]
}

function print_manual() {
    print "# The entity tables\n"
    print "These say what an entity becomes when a level is [ported](porting.md). An empty cell means that the"
    print "game has no such thing. The build makes this page and the library's own rows from the tables in"
    print "`lib/games/entities/`, so correct those and run `make`. The same folder has each class's box, and the"
    print "ways in which the games differ. The facts come from the games' published sources, and the choice of"
    print "counterparts is mapconv's own."
    print_section("Classes", "An entity has the first meaning that lists its class with no mark, and becomes the first class of that\n" \
        "meaning in the other game. `+2` means that it needs that spawnflag too. A class with `>` is only written.\n" \
        "So is one with `~`, which imitates the meaning and is reported. `=` stands for a helper that becomes part of\n" \
        "the trigger that fires it.", "Meaning | Family", "meanings")
    print_section("Spawnflags", "With `always`, the game acts so with no bit. With `!`, it acts so unless that bit is set.", "Of | Flag", "flags")
    print_section("Defaults", "A game takes these for a key that is absent or 0. A port writes the number where they differ.", "Of | Key", "defaults")
    print_section("Keys", "A plain key's value travels. A key with `=` belongs to its game: the source's goes, and the target's is set.", "Of | Purpose", "keys")
}

END {
    if (failed)
        exit 1
    for (pair in named_at)
        if (!(pair in class_row))
            fail(named_at[pair], "'" substr(pair, index(pair, SUBSEP) + 1) "' is not among that game's classes")
    if (make == "manual")
        print_manual()
    else
        print_c()
}
