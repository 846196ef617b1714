create function journal_of(p_source text, p_limit integer) returns jsonb language sql stable as $$
    select thoughts_json(array(
        select seq_id from labels
        where source = p_source and source_id is not null and status = 'New'
        order by seq_id desc limit p_limit
    ))
$$;

create function journal_of_other_sessions(p_source text, p_session text, p_limit integer)
returns bigint[] language sql stable as $$
    select array(
        select seq_id from labels
        where source = p_source and source_id is not null and thread is distinct from p_session
        order by seq_id desc limit p_limit
    )
$$;
