-- What is on a list, with what was completed since then, so that a tick can still be taken back.
create function listed_thoughts(p_done_since timestamptz, p_limit integer) returns jsonb language sql stable as $$
    select thoughts_json(array(
        select seq_id from thoughts t join labels l using (seq_id)
        where t.metadata ->> 'list_name' is not null
          and (l.status in ('New', 'Review') or l.status = 'Done' and l.updated_at >= p_done_since)
        order by seq_id desc limit p_limit
    ))
$$;
