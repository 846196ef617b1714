create function tally_thoughts(p_filter jsonb) returns jsonb language plpgsql stable as $$
declare
    groups jsonb;
begin
    execute format($query$
        select coalesce(jsonb_agg(g), '[]')
        from (select domain, status, count(*) from labels l where %s group by 1, 2) g
    $query$, filter_condition(p_filter)) into groups;
    return groups;
end $$;

-- Each thought's capture and its completion, if it is done now. A repeating one is completed many times.
create function activity_since(since timestamptz, origins text[])
returns table (happened_at timestamptz, domain text, topics text[], captured integer, completed integer)
language sql stable as $$
    select created_at, domain, topics, 1, 0 from labels where created_at >= since and origin = any (origins)
    union all
    select max(c.made_at), l.domain, l.topics, 0, 1
    from changes c join labels l using (seq_id)
    where c.made_at >= since and c.after ->> 'status' = 'Done' and l.status = 'Done' and l.origin = any (origins)
    group by l.seq_id
    union all
    select c.made_at, l.domain, l.topics, 0, 1
    from changes c join labels l using (seq_id), lateral (select (c.after ->> 'times_done')::integer) done (times)
    where c.made_at >= since and times > coalesce((c.before ->> 'times_done')::integer, 0) and l.origin = any (origins)
      and not exists (  -- taken back since
          select from changes later
          where later.seq_id = c.seq_id and later.id > c.id and later.after ? 'times_done'
            and coalesce((later.after ->> 'times_done')::integer, 0) < times
      )
$$;

-- `p_starts` are the moments at which the periods begin, in order; the last period has no end.
create function tally_activity(p_starts jsonb, p_origins jsonb, p_most_topics integer)
returns jsonb language sql stable as $$
    with periods as materialized (select texts(p_starts)::timestamptz[] as starts),
    events as (select * from activity_since((p_starts ->> 0)::timestamptz, texts(p_origins)))
    select jsonb_build_object(
        'periods', (
            select coalesce(jsonb_agg(g), '[]') from (
                select width_bucket(happened_at, starts) - 1 as name, sum(captured) captured, sum(completed) completed
                from events, periods group by 1
            ) g
        ),
        'domains', (
            select coalesce(jsonb_agg(g order by captured desc, name), '[]') from (
                select domain as name, sum(captured) captured, sum(completed) completed from events group by 1
            ) g
        ),
        'topics', (
            select coalesce(jsonb_agg(g order by captured desc, name), '[]') from (
                select topic as name, sum(captured) captured, sum(completed) completed
                from events, unnest(topics) topic group by 1 order by 2 desc, 1 limit p_most_topics
            ) g
        )
    )
$$;
