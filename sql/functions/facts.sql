-- Cancelling a thought, as "undo" does, takes back the fact that rests on it and the retirement that it caused.
create function get_facts() returns jsonb language sql stable as $$
    select jsonb_build_object(
        'base', (select value from state where name = 'base_facts'),
        'facts', (
            select coalesce(jsonb_agg(jsonb_build_object(
                'id', id, 'text', text, 'confidence', confidence, 'is_told', is_told, 'stated_at', stated_at,
                'support', array(select seq_id from labels where seq_id = any (support) order by seq_id),
                'retired_at', retired_at,
                'status', case
                    when is_removed then 'removed'
                    when retired_at is not null and not exists (
                        select from labels where seq_id = retired_by and status = 'Cancelled'
                    ) then 'retired'
                    when (select bool_and(status = 'Cancelled') from labels where seq_id = any (support)) then 'retired'
                    else 'current' end
            ) order by id), '[]')
            from facts
        )
    )
$$;

-- A fact stands as of the latest time that it was stated. Only the owner brings back one that they removed.
create function put_fact(p_key text, p_text text, p_confidence real, p_is_told boolean, p_support jsonb, p_stated_at timestamptz)
returns void language sql as $$
    insert into facts as f (key, text, confidence, is_told, source, support, stated_at)
    values (
        p_key, p_text, p_confidence, p_is_told,
        (select min(seq_id) from labels where seq_id = any (numbers(p_support))), numbers(p_support), p_stated_at
    )
    on conflict (key) do update
    set text = case when p_is_told then p_text else f.text end,
        confidence = greatest(f.confidence, p_confidence),
        is_told = f.is_told or p_is_told,
        support = case when p_is_told and p_support = '[]' then '{}'
                       else array(select distinct unnest(f.support || excluded.support) order by 1) end,
        stated_at = greatest(f.stated_at, p_stated_at),
        retired_at = case when not p_is_told and p_stated_at <= f.retired_at then f.retired_at end,
        retired_by = case when not p_is_told and p_stated_at <= f.retired_at then f.retired_by end,
        is_removed = f.is_removed and not p_is_told
$$;

create function retire_fact(p_key text, p_at timestamptz, p_by bigint) returns void language sql as $$
    update facts set retired_at = p_at, retired_by = (select seq_id from labels where seq_id = p_by) where key = p_key
$$;

create function remove_fact(p_key text) returns void language sql as $$
    update facts set is_removed = true where key = p_key
$$;

create function restore_fact(p_key text) returns void language sql as $$
    update facts set is_removed = false where key = p_key
$$;

-- The owner's own open thoughts since then, oldest first, cut to the part that inference reads.
create function fact_sources(p_since timestamptz, p_now timestamptz, p_by_model boolean, p_length integer, p_limit integer)
returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(source order by said_at, seq_id), '[]')
    from (
        select seq_id, left(content, p_length) as text, l.created_at as said_at, l.type, t.metadata ->> 'repeat' as repeat,
               t.metadata ->> 'title' as title, md5(content) as digest,
               not exists (
                   select from fact_readings r
                   where r.seq_id = l.seq_id and digest = md5(content) and (is_by_model or not p_by_model)
               ) as is_unread
        from labels l join thoughts t using (seq_id)
        where origin = 'said' and status in ('New', 'Review') and l.created_at between p_since and p_now
          and content is not null
        order by l.created_at desc limit p_limit
    ) source
$$;

create function mark_facts_read(p_digests jsonb, p_by_model boolean) returns void language sql as $$
    insert into fact_readings
    select seq_id, value, p_by_model from jsonb_each_text(p_digests) join labels on seq_id = key::bigint
    on conflict (seq_id) do update set digest = excluded.digest, is_by_model = excluded.is_by_model
$$;
