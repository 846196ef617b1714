create function record_route_lesson(p_chat text, p_said text, p_route text) returns void language sql as $$
    insert into route_lessons (message_id, route)
    select id, p_route from inbox where chat = p_chat and said = p_said order by sent_at desc, id desc limit 1
    on conflict (message_id) do update set route = excluded.route
$$;

-- A message whose words are erased teaches nothing any more.
create function forget_route_lesson() returns trigger language plpgsql set search_path from current as $$
begin
    delete from route_lessons where message_id = new.id;
    return null;
end $$;

create trigger third_brain_route_lessons after update of said on inbox
    for each row when (old.said <> new.said) execute function forget_route_lesson();

create view teaching_changes as
    select * from changes where before ?| array['type', 'domain', 'content'] order by id desc limit 2000;

-- Cheap enough to ask for every message: it differs whenever the lessons may.
create function lessons_version() returns text language plpgsql stable as $$
begin
    return concat_ws(
        '/',
        (select coalesce(sum(id), 0) from teaching_changes),
        (select coalesce(sum(hashtext(message_id || route)), 0) from route_lessons)
    );
end $$;

-- Oldest first. A correction counts while it stands: not undone, and not changed again.
create function current_lessons(p_embedder text, p_longest integer) returns jsonb language sql stable as $$
    with corrections as (
        select distinct on (c.seq_id, field) c.seq_id, null::bigint as message_id, c.id as place, field,
               c.after ->> field as value, t.content as said
        from teaching_changes c
        join labels l using (seq_id)
        join thoughts t using (seq_id)
        cross join lateral (values ('type', l.type), ('domain', l.domain)) standing (field, value)
        where c.is_undoable and c.after ->> field = standing.value
        order by c.seq_id, field, c.id desc
    ), routes as (
        select null::bigint, r.message_id, r.message_id, 'route', r.route, i.said
        from route_lessons r join inbox i on i.id = r.message_id
        order by r.message_id desc limit 500
    ), lessons as (
        select seq_id, message_id, place, field, value, left(said, p_longest) as text,
               md5(p_embedder || left(said, p_longest)) as digest
        from (select * from corrections union all select * from routes) taught
    )
    select coalesce(jsonb_agg(to_jsonb(l) || jsonb_build_object('vector', coalesce(t.vector, m.vector)) order by place), '[]')
    from lessons l
    left join lesson_vectors t on t.seq_id = l.seq_id and t.digest = l.digest
    left join lesson_vectors m on m.message_id = l.message_id and m.digest = l.digest
$$;

create function keep_lesson_vectors(p_vectors jsonb) returns void language sql as $$
    insert into lesson_vectors
    select distinct on (seq_id) v.* from jsonb_populate_recordset(null::lesson_vectors, p_vectors) v
    join thoughts using (seq_id)
    on conflict (seq_id) do update set digest = excluded.digest, vector = excluded.vector;

    insert into lesson_vectors
    select v.* from jsonb_populate_recordset(null::lesson_vectors, p_vectors) v
    join route_lessons using (message_id)
    on conflict (message_id) do update set digest = excluded.digest, vector = excluded.vector;
$$;

-- How many of the owner's own thoughts, by domain, hold these search terms of names.
-- A few thoughts for each are enough, and keep this quick in a large brain.
create function domains_of_names(p_terms jsonb) returns jsonb language sql stable as $$
    select coalesce(jsonb_object_agg(domain, total), '{}')
    from (
        select domain, count(distinct seq_id) as total
        from unnest(texts(p_terms)) stem
        cross join lateral (select seq_id from postings where term = stem limit 12) holders
        join labels using (seq_id)
        where origin = 'said' and status <> 'Cancelled'
        group by domain
    ) tally
$$;
