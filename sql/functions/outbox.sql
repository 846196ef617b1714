create function queue_outgoing(p_key text, p_channel text, p_recipient text, p_body jsonb, p_seq_ids jsonb)
returns void language sql as $$
    insert into outbox (key, channel, recipient, body, seq_ids)
    values (p_key, p_channel, p_recipient, p_body, numbers(p_seq_ids))
    on conflict (key) do nothing
$$;

-- Each recipient's messages leave in order, and recipients take turns. A sent row's `available_at` is when it left.
create function lease_outgoing(p_channels jsonb, p_holder text, p_seconds real, p_most_recent integer)
returns jsonb language sql as $$
    update outbox o
    set lease = gen_random_uuid(), holder = p_holder, attempts = attempts + 1,
        available_at = now() + p_seconds * interval '1 second'
    where id = (
        select id from outbox head
        where id in (select min(id) from outbox where state = 'waiting' and p_channels ? channel group by channel, recipient)
          and state = 'waiting' and available_at <= now()
        order by (select max(available_at) from outbox where state = 'sent' and recipient = head.recipient) nulls first, id
        limit 1
        for update skip locked
    )
    returning to_jsonb(o) || jsonb_build_object(
        'waited', extract(epoch from now() - queued_at),
        'recent_sends', array(
            select extract(epoch from now() - available_at) from outbox
            where state = 'sent' and recipient = o.recipient and available_at <= now()
            order by available_at desc limit p_most_recent
        )
    )
$$;

create function renew_outgoing(p_id bigint, p_lease uuid, p_seconds real) returns void language sql as $$
    update outbox set available_at = now() + p_seconds * interval '1 second' where id = p_id and lease = p_lease
$$;

create function settle_outgoing(p_id bigint, p_lease uuid, p_state text, p_sent_ref text, p_error text, p_seconds real)
returns void language sql as $$
    update outbox
    set state = p_state, sent_ref = p_sent_ref, error = p_error, lease = null, holder = null,
        available_at = now() + p_seconds * interval '1 second'
    where id = p_id and (lease = p_lease or p_state = 'sent')
$$;

create function withdraw_outgoing(p_id bigint, p_lease uuid) returns void language sql as $$
    delete from outbox where id = p_id and lease = p_lease
$$;

-- Frees the keys of what a wrong clock sent too soon, so that it can be queued at its proper time.
create function free_outgoing_keys(p_pattern text) returns void language sql as $$
    delete from outbox where key like p_pattern and state = 'waiting';
    update outbox set key = 'too soon:' || id where key like p_pattern
$$;

create function thoughts_in_sent_message(p_recipient text, p_sent_ref text) returns bigint[] language sql stable as $$
    select coalesce((
        select seq_ids from outbox where recipient = p_recipient and sent_ref = p_sent_ref order by id desc limit 1
    ), '{}')
$$;
