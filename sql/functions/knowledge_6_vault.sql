-- The thought that each wikilink of an imported note leads to.
create view resolved_links as
    select g.seq_id, name, target.seq_id as target, target.checksum
    from gists g, unnest(g.links) name,
        lateral (select seq_id, checksum from gists where link_name = name order by seq_id limit 1) target
    where g.links <> '{}';

-- Checksums of all that some thoughts' pages show: `thoughts` as [number, time saved, checksum], and their sums by
-- `subjects`. `p_links` holds a number for each article, which changes with the link to it.
create function page_checksums(p_links jsonb, p_after bigint, p_limit integer) returns jsonb language plpgsql stable as $$
declare
    last bigint := (select max(seq_id) from (select seq_id from gists where seq_id > p_after order by seq_id limit p_limit) page);
begin
    return (
        with held as materialized (
            select seq_id, 'entity:' || entity as key from entity_links where seq_id > p_after and seq_id <= last
            union all
            select seq_id, 'area:' || holder
            from placements join areas a on a.id = area_id, unnest(array[a.id, a.parent_id]) holder
            where seq_id > p_after and seq_id <= last and holder is not null
        ), shown as (
            select seq_id, hashtext(checksum)::bigint as part from gists where seq_id > p_after and seq_id <= last
            union all
            select seq_id, (p_links ->> key)::bigint from held
            union all
            select seq_id, 1 from placements where is_novel and seq_id > p_after and seq_id <= last
            union all
            select seq_id, hashtext(target || checksum) from resolved_links where seq_id > p_after and seq_id <= last
            union all
            select g.seq_id, hashtext(s.checksum) from gists g join gists s on s.seq_id = g.successor
            where g.seq_id > p_after and g.seq_id <= last
        ), sums as materialized (
            select seq_id, sum(part) as checksum from shown group by seq_id
        )
        select jsonb_build_object(
            'thoughts', (
                select coalesce(jsonb_agg(jsonb_build_array(seq_id, date_part('epoch', created_at), checksum) order by seq_id), '[]')
                from sums join labels using (seq_id) where labels.seq_id > p_after and labels.seq_id <= last
            ),
            'subjects', (
                select coalesce(jsonb_object_agg(key, checksum), '{}')
                from (select key, sum(checksum) as checksum from held join sums using (seq_id) group by key) of_subjects
            )
        )
    );
end $$;

-- What the paths of these thoughts' pages are made of.
create function page_addresses(p_seq_ids jsonb) returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(a), '[]')
    from (select seq_id, title, created_at from gists join labels using (seq_id) where seq_id = any (numbers(p_seq_ids))) a
$$;

create function page_links(p_seq_ids jsonb) returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(l), '[]') from (
        select seq_id, p.area_id, coalesce(p.is_novel, false) as is_novel, g.successor,
               array(select entity from entity_links e where e.seq_id = g.seq_id order by entity) as entities,
               (select coalesce(jsonb_object_agg(name, target), '{}') from resolved_links r where r.seq_id = g.seq_id) as targets
        from gists g left join placements p using (seq_id) where seq_id = any (numbers(p_seq_ids))
    ) l
$$;

create function vault_notes(p_source text) returns jsonb language sql stable as $$
    select coalesce(jsonb_object_agg(source_id, seq_ids), '{}') from (
        select source_id, array_agg(seq_id) as seq_ids from labels
        where source = p_source and source_id is not null group by source_id
    ) paths
$$;

create function imported_from_vault(p_root text, p_paths jsonb) returns jsonb language sql stable as $$
    select coalesce(jsonb_object_agg(path, seq_id order by seq_id), '{}')
    from unnest(texts(p_paths)) path join labels
    on p_root || '/' || path = case when source like '%.md' then source else source || '/' || source_id end
$$;

create function already_said(p_texts jsonb) returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(distinct key), '[]') from jsonb_each_text(p_texts) join thoughts on content = value
$$;
