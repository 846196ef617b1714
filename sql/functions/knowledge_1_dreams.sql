-- Takes or renews the one lease on dreaming, and returns who holds it. `p_dead` may be thrown out.
create function lease_dream(p_holder text, p_seconds real, p_dead text default null) returns text language sql as $$
    insert into dream_marks values ('dreamer', p_holder, now() + p_seconds * interval '1 second')
    on conflict (name) do update set value = excluded.value, expires_at = excluded.expires_at
    where dream_marks.value in (p_holder, p_dead) or dream_marks.expires_at < now();
    select value from dream_marks where name = 'dreamer'
$$;

create function release_dream(p_holder text) returns void language sql as $$
    delete from dream_marks where name = 'dreamer' and value = p_holder
$$;

create function get_dream_mark(p_name text) returns text language sql stable as $$
    select value from dream_marks where name = p_name
$$;

create function set_dream_mark(p_name text, p_value text) returns void language sql as $$
    insert into dream_marks values (p_name, p_value) on conflict (name) do update set value = excluded.value
$$;

create function log_dream(p_at timestamptz, p_report jsonb) returns void language sql as $$
    insert into dreams (dreamt_at, report) values (p_at, p_report)
$$;

create function latest_dreams(p_limit integer) returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(d order by id desc), '[]') from (select * from dreams order by id desc limit p_limit) d
$$;

-- After many writes, or the next step would be planned for empty tables.
create function update_dream_statistics() returns void language plpgsql security definer set search_path from current as $$
begin
    analyze (skip_locked) gists, name_mentions, unsettled_terms, terms, entities, entity_links, neighbours, placements;
end $$;

create function gist_checksum(t thoughts) returns text language sql stable as $$
    select md5(concat(t.content, t.metadata, extract(epoch from t.created_at)))
$$;

create function unread_thoughts(p_after bigint, p_limit integer) returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(thought_json(t, l) || jsonb_build_object('gist_checksum', gist_checksum(t)) order by seq_id), '[]')
    from thoughts t join labels l using (seq_id)
    where seq_id in (
        select seq_id from thoughts u left join gists g using (seq_id)
        where seq_id > p_after and g.checksum is distinct from gist_checksum(u) order by seq_id limit p_limit
    )
$$;

create function unsettle_terms(seq_ids bigint[]) returns void language sql as $$
    insert into unsettled_terms (term)
    select term from name_mentions where seq_id = any (seq_ids)
    union
    select term from terms where term = any (array(select unnest(words) from gists where seq_id = any (seq_ids)))
$$;

create function unsettle_terms_of_deleted() returns trigger language plpgsql security definer set search_path from current as $$
begin
    perform unsettle_terms(array[old.seq_id]);
    return old;
end $$;

create trigger unsettle_terms before delete on gists for each row execute function unsettle_terms_of_deleted();

-- A thought whose words changed is given new neighbours and a new place.
create function put_gists(p_gists jsonb) returns void language plpgsql as $$
declare
    seq_ids bigint[] := array(select seq_id from jsonb_to_recordset(p_gists) fresh (seq_id bigint));
    reworded bigint[] := array(
        select seq_id from jsonb_to_recordset(p_gists) fresh (seq_id bigint, words text[]) join gists g using (seq_id)
        where g.seq_id = any (seq_ids) and g.words <> fresh.words
    );
begin
    delete from placements where seq_id = any (reworded);
    delete from neighbours where seq_id = any (reworded);
    perform unsettle_terms(seq_ids);

    insert into gists
    select fresh.* from jsonb_populate_recordset(null::gists, p_gists) fresh join labels using (seq_id)
    on conflict (seq_id) do update
    set checksum = excluded.checksum, is_current = excluded.is_current, title = excluded.title, words = excluded.words,
        has_decision = excluded.has_decision, link_name = excluded.link_name, links = excluded.links,
        successor = excluded.successor, is_consolidated = excluded.is_consolidated;

    delete from name_mentions where seq_id = any (seq_ids);
    insert into name_mentions
    select seq_id, m.* from jsonb_to_recordset(p_gists) fresh (seq_id bigint, mentions jsonb)
    join gists using (seq_id), jsonb_to_recordset(fresh.mentions) m (term text, spelling text, cue text)
    on conflict do nothing;
    perform unsettle_terms(seq_ids);
end $$;

create function thoughts_without_neighbours(p_after bigint, p_limit integer) returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(g order by seq_id), '[]') from (
        select seq_id from gists
        where seq_id > p_after and is_current and not exists (select from neighbours n where n.seq_id = gists.seq_id)
        order by seq_id limit p_limit
    ) g
$$;

create function put_neighbours(p_rows jsonb) returns void language sql as $$
    insert into neighbours
    select fresh.* from jsonb_to_recordset(p_rows) fresh (seq_id bigint, others bigint[], similarities real[])
    join gists using (seq_id)
    on conflict do nothing
$$;

-- Each thought's current neighbours as [number, similarity, share of words in common].
create function ties_of(p_seq_ids jsonb) returns jsonb language sql stable as $$
    select coalesce(jsonb_object_agg(n.seq_id, (
        select coalesce(jsonb_agg(jsonb_build_array(
            near.seq_id,
            near.similarity,
            (select count(*) from unnest(own.words[:12]) word where word = any (other.words[:12]))
                / sqrt(greatest(cardinality(own.words[:12]) * cardinality(other.words[:12]), 1))
        ) order by near.similarity desc, near.seq_id), '[]')
        from unnest(n.others, n.similarities) near (seq_id, similarity)
        join gists other on other.seq_id = near.seq_id and other.is_current
    )), '{}')
    from neighbours n join gists own using (seq_id)
    where n.seq_id = any (numbers(p_seq_ids))
$$;

-- Every thought that was read, with what it is linked to.
create function filed_thoughts(p_after bigint, p_limit integer) returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(f order by seq_id), '[]') from (
        select seq_id, g.title, g.is_current, p.area_id,
               array(select entity from entity_links e where e.seq_id = g.seq_id order by entity) as entities
        from gists g left join placements p using (seq_id)
        where seq_id > p_after order by seq_id limit p_limit
    ) f
$$;
