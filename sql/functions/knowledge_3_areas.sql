create view area_checksums as
    with direct as (
        select area_id, sum(hashtext(seq_id || checksum)) as checksum
        from placements join gists using (seq_id) where is_current group by area_id
    )
    select holder as area_id, sum(checksum)::bigint as checksum
    from direct join areas a on a.id = area_id, unnest(array[a.id, a.parent_id]) holder group by holder;

create function list_areas() returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(a order by id), '[]') from (
        select id, name, parent_id, state, found_at, named_size, last_active,
               coalesce(size, 0) as size, coalesce(links, 0) as links, coalesce(minutes, 0) as minutes
        from areas left join area_measures on area_id = id
    ) a
$$;

-- Current thoughts that have their neighbours, and so can be placed.
create view placeable as
    select seq_id, p.area_id, p.seq_id is null as is_new
    from gists join neighbours using (seq_id) left join placements p using (seq_id) where is_current;

create function count_placeable() returns jsonb language sql stable as $$
    select jsonb_build_object('total', count(*), 'new', coalesce(array_agg(seq_id order by seq_id) filter (where is_new), '{}'))
    from placeable
$$;

-- Those that lie directly in these areas. A null among them stands for no area.
create function placed_in(p_area_ids jsonb) returns bigint[] language sql stable as $$
    select array(
        select seq_id from placeable where area_id = any (numbers(p_area_ids))
        union all
        select seq_id from placeable where area_id is null and p_area_ids @> 'null'
        order by seq_id
    )
$$;

-- Each as [number, area, entities].
create function get_placements(p_seq_ids jsonb) returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(jsonb_build_array(
        seq_id, area_id, array(select entity from entity_links e where e.seq_id = p.seq_id order by entity)
    )), '[]')
    from placeable p where seq_id = any (numbers(p_seq_ids))
$$;

-- For each entity, its thoughts by area as [area, count], and the latest of those in none.
create function spread_of_entities(p_keys jsonb, p_most_loose integer) returns jsonb language sql stable as $$
    select coalesce(jsonb_object_agg(key, (
        select jsonb_build_object(
            'areas', coalesce(jsonb_agg(jsonb_build_array(area_id, held) order by area_id), '[]'),
            'loose', coalesce(max(latest) filter (where area_id is null), '{}')
        )
        from (
            select area_id, count(*) as held, (array_agg(seq_id order by seq_id desc))[:p_most_loose] as latest
            from entity_links join placements using (seq_id) where entity = key group by area_id
        ) by_area
    )), '{}')
    from unnest(texts(p_keys)) key
$$;

-- What an area could be named after, for a sample of its thoughts.
create function naming_material(p_seq_ids jsonb) returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(jsonb_build_object('title', title, 'entities', (
        select coalesce(jsonb_agg(jsonb_build_object('key', key, 'name', name, 'kind', kind, 'size', size) order by key), '[]')
        from entity_links join entities on key = entity where seq_id = g.seq_id
    )) order by seq_id), '[]')
    from gists g where seq_id = any (numbers(p_seq_ids))
$$;

create function add_area(p_name text, p_parent_id bigint, p_size integer, p_at timestamptz) returns bigint language sql as $$
    insert into areas (name, parent_id, named_size, found_at)
    values (p_name, (select id from areas where id = p_parent_id), p_size, p_at)
    returning id
$$;

create function rename_proposed_area(p_id bigint, p_name text, p_size integer) returns void language sql as $$
    update areas set name = p_name, named_size = p_size where id = p_id and state = 'proposed'
$$;

-- A dream works from a snapshot, so it must not take a thought from an area that the owner decided on meanwhile.
create function place_thoughts(p_rows jsonb, p_at timestamptz) returns void language sql as $$
    insert into placements
    select seq_id, a.id, is_novel, p_at
    from jsonb_to_recordset(p_rows) fresh (seq_id bigint, area_id bigint, is_novel boolean)
    join thoughts using (seq_id) left join areas a on a.id = area_id
    on conflict (seq_id) do update set area_id = excluded.area_id, is_novel = false
    where not exists (
        select from areas was where was.id = placements.area_id and was.state <> 'proposed'
           and was.id is distinct from (select parent_id from areas where id = excluded.area_id)
    )
$$;

-- Placements are counted, not `area_contents`, which is empty between a restore and the next dream.
create function drop_thin_areas(p_ids jsonb, p_smallest integer) returns void language sql as $$
    with dropped as (
        delete from areas a
        where id = any (numbers(p_ids)) and state = 'proposed'
          and not exists (select from areas part where part.parent_id = a.id and part.state <> 'proposed')
          and not exists (
              select from placements join labels using (seq_id)
              where area_id = any (a.id || array(select id from areas where parent_id = a.id))
                and status not in ('Retired', 'Cancelled')
              offset p_smallest - 1
          )
        returning id, parent_id
    )
    update placements set area_id = (select parent_id from dropped where id = area_id and parent_id not in (select id from dropped))
    where area_id in (select id from dropped)
$$;

-- The areas whose thoughts have changed since they were measured, each with its new checksum.
create function unmeasured_areas() returns jsonb language sql stable as $$
    select coalesce(jsonb_object_agg(a.id, coalesce(c.checksum, 0)), '{}')
    from areas a left join area_checksums c on c.area_id = a.id left join area_measures m on m.area_id = a.id
    where m.checksum is distinct from coalesce(c.checksum, 0)
$$;

-- Saving or changing a thought is activity. A pause longer than `p_idle_minutes` ends a sitting.
create function measure_area(p_id bigint, p_checksum bigint, p_idle_minutes real, p_least_minutes real, p_least_similarity real)
returns void language sql as $$
    with own as materialized (select seq_id from area_contents where area_id = p_id),
    activity as (
        select created_at as moment from own join labels using (seq_id)
        union select made_at from own join changes using (seq_id) where before is not null and actor <> 'import'
    ), pauses as (
        select moment, coalesce(moment - lag(moment) over (order by moment) > p_idle_minutes * interval '1 minute', true) as is_start
        from activity
    ), sittings as (
        select greatest(extract(epoch from max(moment) - min(moment)) / 60, p_least_minutes) as minutes
        from (select moment, count(*) filter (where is_start) over (order by moment) as sitting from pauses) numbered
        group by sitting
    ), ties as (
        select distinct least(n.seq_id, other), greatest(n.seq_id, other)
        from own join neighbours n using (seq_id), unnest(n.others, n.similarities) near (other, similarity)
        where similarity >= p_least_similarity and other in (select seq_id from own)
    )
    insert into area_measures
    select id, (select count(*) from own), (select count(*) from ties),
           (select coalesce(sum(minutes), 0) from sittings), (select max(moment) from activity), p_checksum
    from areas where id = p_id
    on conflict (area_id) do update
    set size = excluded.size, links = excluded.links, minutes = excluded.minutes, last_active = excluded.last_active,
        checksum = excluded.checksum
$$;

-- Ignoring an area ignores its parts. Approving one brings back what was ignored with it.
create function decide_area(p_id bigint, p_state text, p_name text default null) returns void language sql as $$
    update areas set state = 'proposed'
    where p_state = 'approved' and state = 'ignored' and (
        id = (select parent_id from areas where id = p_id)
        or parent_id = (select id from areas where id = p_id and state = 'ignored')
    );
    update areas set state = p_state, name = coalesce(p_name, name) where id = p_id;
    update areas set state = p_state where parent_id = p_id and p_state = 'ignored'
$$;

-- Returns what `unmerge_areas` needs: the areas that it changed as they were, and the thoughts that it moved.
create function merge_areas(p_id bigint, p_into_id bigint) returns jsonb language plpgsql as $$
declare
    before areas[] := array(select a from areas a);
    moved bigint[] := array(select seq_id from placements where area_id = p_id);
begin
    update areas set parent_id = null where id = p_into_id and parent_id = p_id;
    update areas set parent_id = (select coalesce(parent_id, id) from areas where id = p_into_id) where parent_id = p_id;
    update placements set area_id = p_into_id where area_id = p_id;
    delete from areas where id = p_id;
    perform decide_area(p_into_id, 'approved');
    return jsonb_build_object(
        'id', p_id, 'seq_ids', moved,
        'areas', (select jsonb_agg(a) from (select * from unnest(before) except select * from areas) a)
    );
end $$;

create function unmerge_areas(p_id bigint, p_areas jsonb, p_seq_ids jsonb) returns void language sql as $$
    insert into areas
    select * from jsonb_populate_recordset(null::areas, p_areas) was where id = p_id or id in (select id from areas)
    on conflict (id) do update set parent_id = excluded.parent_id, state = excluded.state;
    update areas set parent_id = null where parent_id not in (select id from areas);  -- a dream dropped it since
    update placements set area_id = p_id where seq_id = any (numbers(p_seq_ids))
$$;

create function novel_thoughts(p_since timestamptz, p_types jsonb, p_limit integer) returns jsonb language sql stable as $$
    select thoughts_json(array(
        select seq_id from placements join labels using (seq_id)
        where is_novel and placed_at >= coalesce(p_since, placed_at) and type = any (texts(p_types))
          and status = 'New' and origin <> 'journal'
        order by seq_id desc limit p_limit
    ))
$$;

create function count_orphans() returns jsonb language sql stable as $$
    select jsonb_build_object('count', count(*), 'latest', (array_agg(seq_id order by seq_id desc))[:5])
    from gists g join placements p using (seq_id)
    where is_current and p.area_id is null and not exists (select from entity_links e where e.seq_id = g.seq_id)
$$;
