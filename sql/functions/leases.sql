create function lease_holders() returns text[] language sql stable as $$
    select array(
        select holder from inbox where state = 'waiting' and holder is not null
        union select holder from outbox where state = 'waiting' and holder is not null
        union select holder from runs where holder is not null
    )
$$;

create function free_leases(p_holders jsonb) returns void language sql as $$
    update inbox set lease = null, holder = null, available_at = now()
    where state = 'waiting' and p_holders ? holder;
    update outbox set lease = null, holder = null, available_at = now()
    where state = 'waiting' and p_holders ? holder;
    update runs set lease = null, holder = null, leased_until = null where p_holders ? holder
$$;
