create function receive_message(p_key text, p_chat text, p_ref text, p_payload jsonb, p_sent_at timestamptz)
returns jsonb language plpgsql as $$
declare
    new_id bigint;
begin
    insert into inbox (key, chat, ref, payload, sent_at) values (p_key, p_chat, p_ref, p_payload, p_sent_at)
    on conflict (key) do nothing returning id into new_id;
    return jsonb_build_object(
        'id', coalesce(new_id, (select id from inbox where key = p_key)), 'is_new', new_id is not null
    );
end $$;

-- Only a chat's oldest unfinished message can be leased, which keeps each chat in order.
create function lease_message(p_chat_pattern text, p_except_pattern text, p_holder text, p_seconds real)
returns jsonb language plpgsql as $$
declare
    leased inbox;
begin
    update inbox
    set lease = gen_random_uuid(), holder = p_holder, attempts = attempts + 1,
        available_at = now() + p_seconds * interval '1 second'
    where id = (
        select id from inbox
        where id in (
            select min(id) from inbox
            where state = 'waiting' and chat like p_chat_pattern and chat not like p_except_pattern
            group by chat
        )
          and state = 'waiting' and available_at <= now()
        order by id limit 1
        for update skip locked
    )
    returning * into leased;
    return case when found then to_jsonb(leased) end;
end $$;

create function renew_lease(p_id bigint, p_lease uuid, p_seconds real) returns void language sql as $$
    update inbox set available_at = now() + p_seconds * interval '1 second' where id = p_id and lease = p_lease
$$;

-- Gives a message back, to be tried again after a pause.
create function release_message(p_id bigint, p_lease uuid, p_seconds real, p_error text, p_is_attempt boolean)
returns void language sql as $$
    update inbox
    set lease = null, holder = null, error = p_error, available_at = now() + p_seconds * interval '1 second',
        attempts = attempts - (not p_is_attempt)::integer
    where id = p_id and lease = p_lease
$$;

create function finish_message(p_id bigint, p_lease uuid, p_said text, p_reply jsonb, p_error text)
returns void language plpgsql as $$
begin
    update inbox
    set state = case when p_error is null then 'finished' else 'set_aside' end,
        lease = null, holder = null, said = p_said, reply = p_reply, error = p_error
    where id = p_id and lease = p_lease;
    if not found then
        raise exception 'Another worker has taken over message %.', p_id using errcode = 'TB002';
    end if;
end $$;

create function get_message(p_id bigint) returns jsonb language sql stable as $$
    select to_jsonb(m) from inbox m where id = p_id
$$;

-- The finished messages that a channel knows under one name: the first, then its edits.
-- Not those that were blanked when a thought was deleted for good.
create function messages_by_ref(p_chat text, p_ref text) returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(m order by id), '[]') from inbox m
    where chat = p_chat and ref = p_ref and state <> 'waiting' and payload <> '{}'
$$;

-- The time tells it from an earlier bot's message with the same name.
create function blanked_message(p_chat text, p_ref text, p_sent_at timestamptz) returns jsonb language sql stable as $$
    select to_jsonb(m) from inbox m
    where chat = p_chat and ref = p_ref and sent_at = p_sent_at and payload = '{}' order by id limit 1
$$;

create function recent_exchanges(p_chat text, p_since timestamptz, p_until timestamptz, p_limit integer)
returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(m order by sent_at, id), '[]')
    from (
        select * from inbox
        where chat = p_chat and state = 'finished' and reply ->> 'text' <> '' and sent_at between p_since and p_until
        order by sent_at desc, id desc limit p_limit
    ) m
$$;

create function latest_messages(p_chat text, p_limit integer) returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(m order by sent_at, id), '[]')
    from (select * from inbox where chat = p_chat order by sent_at desc, id desc limit p_limit) m
$$;

create function thoughts_from_message(p_message_id bigint) returns jsonb language sql stable as $$
    select thoughts_json(array(
        select seq_id from thoughts
        where metadata -> 'message_id' = to_jsonb(p_message_id) and metadata ? 'message_id' order by seq_id
    ))
$$;
