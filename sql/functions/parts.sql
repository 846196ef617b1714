-- An album or a long paste arrives as several messages, which are handled as one.
create function messages_after(p_chat text, p_id bigint, p_limit integer) returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(m order by id), '[]')
    from (select * from inbox where chat = p_chat and state = 'waiting' and id > p_id order by id limit p_limit) m
$$;

-- The first message lists the `ref` of each later part; those finish with no reply of their own.
create function join_messages(p_id bigint, p_lease uuid, p_parts jsonb) returns void language plpgsql as $$
begin
    update inbox
    set payload = payload || jsonb_build_object(
        'parts', array(select ref from inbox where id = any (numbers(p_parts)) order by id)
    )
    where id = p_id and lease = p_lease;
    if not found then
        raise exception 'Another worker has taken over message %.', p_id using errcode = 'TB002';
    end if;
    update inbox set state = 'finished', payload = payload || jsonb_build_object('part_of', p_id)
    where id = any (numbers(p_parts));
end $$;
