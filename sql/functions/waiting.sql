-- Seconds until something can be leased, or null when nothing waits. Idle workers only read these.
create function seconds_until_message(p_chat_pattern text) returns real language sql stable as $$
    select extract(epoch from min(available_at) - now())::real from inbox
    where id in (select min(id) from inbox where state = 'waiting' and chat like p_chat_pattern group by chat)
$$;

create function seconds_until_outgoing(p_channel text) returns real language sql stable as $$
    select extract(epoch from min(available_at) - now())::real from outbox
    where id in (select min(id) from outbox where state = 'waiting' and channel = p_channel group by recipient)
$$;
