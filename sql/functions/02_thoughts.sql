-- A thought as Python reads it: its metadata, overlaid with its labels and its words.
create function thought_json(t thoughts, l labels) returns jsonb language sql stable as $$
    select case jsonb_typeof(t.metadata) when 'object' then t.metadata else '{}' end
        || to_jsonb(l) || jsonb_build_object(
            'content', coalesce(t.content, ''), 'is_cleared_for_work', is_cleared_for_work(l.seq_id, l.domain, t.metadata)
        )
$$;

create function thoughts_json(seq_ids bigint[]) returns jsonb language plpgsql stable as $$
begin
    return (
        select coalesce(jsonb_agg(thought_json(t, l) order by wanted.place), '[]')
        from unnest(seq_ids) with ordinality wanted (seq_id, place)
        join thoughts t using (seq_id)
        join labels l using (seq_id)
    );
end $$;

create function get_thoughts(p_seq_ids jsonb) returns jsonb language sql stable as $$
    select thoughts_json(numbers(p_seq_ids))
$$;

create function list_numbers(
    p_filter jsonb, p_order text, p_limit integer default null, p_offset integer default 0, p_after bigint default 0
) returns bigint[] language plpgsql stable as $$
declare
    page bigint[];
begin
    execute format(
        'select array(select l.seq_id from labels l where %s and l.seq_id > %s order by %s limit %L offset %s)',
        filter_condition(p_filter),
        p_after,
        case p_order
            when 'newest' then 'l.created_at desc, l.seq_id desc'
            when 'oldest' then 'l.created_at, l.seq_id'
            when 'due' then 'l.target_date is null, l.date_is_default, l.target_date, l.seq_id desc'
            when 'last due' then 'l.target_date desc, l.seq_id'
            when 'number' then 'l.seq_id'
        end,
        p_limit,
        p_offset
    ) into page;
    return page;
end $$;

-- With `p_bytes`, the page ends with the thought that takes its words past that size.
create function list_thoughts(
    p_filter jsonb, p_order text, p_limit integer, p_offset integer default 0, p_after bigint default 0,
    p_bytes integer default null
) returns jsonb language plpgsql stable as $$
declare
    page bigint[] := list_numbers(p_filter, p_order, p_limit, p_offset, p_after);
begin
    if p_bytes is not null then
        page := array(
            select seq_id from (
                select seq_id, place, sum(octet_length(content)) over (order by place) - coalesce(octet_length(content), 0)
                from unnest(page) with ordinality wanted (seq_id, place) join thoughts using (seq_id)
            ) sized (seq_id, place, bytes_before)
            where coalesce(bytes_before, 0) < p_bytes order by place
        );
    end if;
    return thoughts_json(page);
end $$;

create function count_thoughts(p_filter jsonb) returns bigint language plpgsql stable as $$
declare
    total bigint;
begin
    execute 'select count(*) from labels l where ' || filter_condition(p_filter) into total;
    return total;
end $$;

create function common_topics(p_limit integer, p_among_latest integer) returns text[] language sql stable as $$
    select array(
        select topic
        from (select topics from labels order by seq_id desc limit p_among_latest) latest, unnest(topics) topic
        group by topic order by count(*) desc, topic limit p_limit
    )
$$;

-- Numbers are drawn before the commit, because the reply that commits with a thought quotes its number.
create function reserve_numbers(p_count integer) returns bigint[] language sql as $$
    select array(select nextval(pg_get_serial_sequence('public.thoughts', 'seq_id')) from generate_series(1, p_count))
$$;

create function insert_thoughts(p_thoughts jsonb) returns void language sql as $$
    insert into thoughts (id, seq_id, content, metadata, created_at, updated_at) overriding system value
    select gen_random_uuid(), seq_id, content, metadata, created_at, updated_at
    from jsonb_to_recordset(p_thoughts)
        as (seq_id bigint, content text, metadata jsonb, created_at timestamptz, updated_at timestamptz)
$$;
