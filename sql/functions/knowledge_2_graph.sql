-- The evidence for each unsettled term being a name: its cues, how many thoughts hold the word in any letter case,
-- and how many of its own name a technology or hold code.
create function name_tallies(p_after text, p_limit integer) returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(jsonb_build_object(
        'term', term,
        'spelling', (
            select spelling from name_mentions m where m.term = page.term
            group by spelling order by bool_and(cue = 'topic'), spelling = lower(spelling), count(*) desc, spelling limit 1
        ),
        'turns', turns,
        'thoughts', thoughts,
        'cues', (select jsonb_object_agg(cue, n) from (select cue, count(*) n from name_mentions m where m.term = page.term group by cue) c),
        'holders', case when is_candidate then (select count(*) from gists where words @> array[term] and is_current) else 0 end,
        'technical', case when is_candidate then (
            select count(distinct m.seq_id) from name_mentions m join thoughts t using (seq_id)
            where m.term = page.term and (
                exists (select from name_mentions o where o.seq_id = m.seq_id and o.cue = 'technology')
                or strpos(t.content, '`') > 0
            )
        ) else 0 end,
        'is_guessed', guess.term is not null,
        'guess', guess.kind
    ) order by term), '[]')
    from (select term, array_agg(turn) as turns from unsettled_terms where term > p_after group by term order by term limit p_limit) page
    left join kind_guesses guess using (term),
    lateral (
        select count(distinct seq_id) as thoughts, bool_or(cue <> 'opening') as is_candidate
        from name_mentions m where m.term = page.term
    ) mentioned
$$;

-- The settled terms that are entities, or that the owner has named.
create function known_terms(p_named jsonb) returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(t order by term), '[]') from terms t where kind is not null or term = any (texts(p_named))
$$;

-- A term that nothing mentions any longer has no spelling, and is forgotten.
create function settle_terms(p_verdicts jsonb, p_turns jsonb) returns void language sql as $$
    with gone as (
        delete from terms where term in (select term from jsonb_populate_recordset(null::terms, p_verdicts) where spelling is null)
        returning term
    )
    delete from kind_guesses where term in (select term from gone);
    insert into terms select * from jsonb_populate_recordset(null::terms, p_verdicts) where spelling is not null
    on conflict (term) do update set spelling = excluded.spelling, kind = excluded.kind, is_name = excluded.is_name;
    delete from unsettled_terms u using jsonb_each(p_turns) seen where u.term = seen.key and u.turn = any (numbers(seen.value))
$$;

create function put_kind_guesses(p_kinds jsonb) returns void language sql as $$
    insert into kind_guesses select * from jsonb_each_text(p_kinds) on conflict do nothing
$$;

-- Links an entity to the thoughts that mention one of its terms, or hold one of `p_phrases` in any letter case.
create function put_entity(p_key text, p_name text, p_kind text, p_terms jsonb, p_phrases jsonb)
returns void language plpgsql as $$
declare
    linked bigint[] := array(
        select seq_id from name_mentions where term = any (texts(p_terms))
        union
        select g.seq_id
        from jsonb_each(p_phrases) phrase
        join gists g on g.words @> texts(phrase.value) and g.is_current
        where phrase.key !~ ' ' or exists (
            select from thoughts t where t.seq_id = g.seq_id and strpos(lower(t.content), phrase.key) > 0
        )
    );
    entity_row entities := row(p_key, p_name, p_kind, texts(p_terms), cardinality(linked));
begin
    insert into entities select entity_row.*
    on conflict (key) do update set name = excluded.name, kind = excluded.kind, terms = excluded.terms, size = excluded.size
    where entities is distinct from entity_row;
    delete from entity_links
    where entity = p_key and seq_id in (select seq_id from entity_links where entity = p_key except select unnest(linked));
    insert into entity_links
    select p_key, seq_id from (select unnest(linked) except select seq_id from entity_links where entity = p_key) fresh (seq_id)
    on conflict do nothing;
end $$;

create function keep_entities(p_keys jsonb) returns void language sql as $$
    delete from entities where size = 0 or key not in (select jsonb_array_elements_text(p_keys))
$$;

create function entity_definitions() returns jsonb language sql stable as $$
    select coalesce(jsonb_object_agg(key, jsonb_build_array(name, kind, terms)), '{}') from entities
$$;

create function list_entities(p_kind text, p_limit integer) returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(e order by size desc, key), '[]') from (
        select key, name, kind, size from entities where kind = coalesce(p_kind, kind) order by size desc, key limit p_limit
    ) e
$$;

create function entities_called(p_terms jsonb) returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(e order by size, key), '[]')
    from (select key, name, kind, size from entities where terms && texts(p_terms)) e
$$;

create function naming_decisions() returns jsonb language sql stable as $$
    select jsonb_build_object(
        'aliases', (select coalesce(jsonb_agg(a order by name, term), '[]') from aliases a),
        'kinds', (select coalesce(jsonb_object_agg(term, kind), '{}') from entity_kinds)
    )
$$;

create function put_alias(p_term text, p_alias text, p_name text) returns void language sql as $$
    insert into aliases values (p_term, p_alias, p_name)
    on conflict (term) do update set alias = excluded.alias, name = excluded.name
$$;

create function remove_alias(p_term text) returns boolean language sql as $$
    delete from aliases where term = p_term returning true
$$;

create function put_entity_kind(p_term text, p_kind text) returns void language sql as $$
    insert into entity_kinds values (p_term, p_kind) on conflict (term) do update set kind = excluded.kind
$$;

create function remove_entity_kind(p_term text) returns void language sql as $$
    delete from entity_kinds where term = p_term
$$;

-- An area holds the current thoughts placed in it or in its parts.
create view area_contents as
    select a.id as area_id, seq_id from areas a join placements p on p.area_id = a.id join gists using (seq_id) where is_current
    union all
    select a.parent_id, seq_id from areas a join placements p on p.area_id = a.id join gists using (seq_id)
    where is_current and a.parent_id is not null;

-- Entities and areas are both subjects: nodes of the graph, and what articles are about.
create view subjects as
    select 'entity:' || key as key, name as title, kind, size from entities
    union all
    select 'area:' || id, name, 'area', size from areas join area_measures on area_id = id where state <> 'ignored' and size > 0;

create function subject_thoughts(p_key text) returns setof bigint language plpgsql stable rows 100 as $$
begin
    if p_key ~ '^area:\d{1,18}$' then
        return query select seq_id from area_contents where area_id = substr(p_key, 6)::bigint;
    else
        return query select seq_id from entity_links where entity = substr(p_key, 8);
    end if;
end $$;

create function newest_of_subject(p_key text, p_limit integer) returns jsonb language sql stable as $$
    select thoughts_json(array(
        select seq_id from subject_thoughts(p_key) seq_id join labels using (seq_id)
        where status not in ('Retired', 'Cancelled') order by created_at desc, seq_id desc limit p_limit
    ))
$$;

-- The subjects that share thoughts with this one, closest first. Dividing by size keeps the big ones from always leading.
create function related_subjects(p_key text, p_limit integer) returns jsonb language sql stable as $$
    with own as materialized (select array(select subject_thoughts(p_key)) as seq_ids),
    overlap as (
        select 'entity:' || entity as key, count(*) as shared from entity_links
        where seq_id = any ((select seq_ids from own)::bigint[]) group by entity
        union all
        select 'area:' || holder, sum(shared)::bigint
        from (
            select area_id, count(*) as shared from placements
            where seq_id = any ((select seq_ids from own)::bigint[]) group by area_id
        ) placed join areas a on a.id = area_id, unnest(array[a.id, a.parent_id]) holder
        group by holder
    )
    select coalesce(jsonb_agg(r order by closeness desc, key), '[]') from (
        select s.*, shared, shared / sqrt(s.size) as closeness, exists (select from articles a where a.key = s.key) as has_article
        from overlap join subjects s using (key) where key <> p_key order by closeness desc, key limit p_limit
    ) r
$$;

-- [one, other, thoughts in common] for each pair of these subjects.
create function shared_thoughts(p_keys jsonb) returns jsonb language sql stable as $$
    with held as materialized (select key, seq_id from unnest(texts(p_keys)) key, subject_thoughts(key) seq_id)
    select coalesce(jsonb_agg(jsonb_build_array(one, other, shared) order by one, other), '[]') from (
        select a.key as one, b.key as other, count(*) as shared from held a join held b on a.seq_id = b.seq_id and a.key < b.key
        group by a.key, b.key
    ) pairs
$$;

create function get_subject(p_key text) returns jsonb language sql stable as $$
    select to_jsonb(s) from subjects s where key = p_key
$$;

create function subjects_of_thoughts(p_seq_ids jsonb) returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(to_jsonb(s) || jsonb_build_object('shared', shared) order by shared desc, size, key), '[]')
    from subjects s join (
        select 'entity:' || entity as key, count(*) as shared from entity_links where seq_id = any (numbers(p_seq_ids)) group by entity
        union all
        select 'area:' || area_id, count(*) from area_contents where seq_id = any (numbers(p_seq_ids)) group by area_id
    ) held using (key)
$$;

create function name_examples(p_terms jsonb) returns jsonb language sql stable as $$
    select coalesce(jsonb_object_agg(term, title), '{}')
    from (select term, max(seq_id) as seq_id from name_mentions where term = any (texts(p_terms)) group by term) latest
    join gists using (seq_id)
$$;
