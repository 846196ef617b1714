-- Returns the lease and the attempt, or null when the run is over, must wait, or the job is running already.
-- p_now is the caller's time, which may be made up; leases follow the server's clock.
create function claim_run(p_job text, p_due_at timestamptz, p_now timestamptz, p_holder text, p_seconds real)
returns jsonb language plpgsql as $$
declare
    claimed runs;
begin
    perform pg_advisory_xact_lock(hashtext('third_brain run'), hashtext(p_job));
    if exists (select from runs where job = p_job and leased_until > now()) then
        return null;
    end if;
    insert into runs as r (job, due_at, ran_at, retry_at, lease, holder, leased_until)
    values (p_job, p_due_at, p_now, p_due_at, gen_random_uuid(), p_holder, now() + p_seconds * interval '1 second')
    on conflict (job, due_at) do update
    set ran_at = p_now, attempts = r.attempts + 1,
        lease = excluded.lease, holder = excluded.holder, leased_until = excluded.leased_until
    where r.retry_at <= p_now
    returning * into claimed;
    return case when found then jsonb_build_object('lease', claimed.lease, 'attempt', claimed.attempts) end;
end $$;

-- Of {job: due_at}, the jobs that have yet to run for that time.
create function unfinished_runs(p_due jsonb, p_now timestamptz) returns text[] language sql stable as $$
    select array(
        select key from jsonb_each_text(p_due)
        left join runs on job = key and due_at = value::timestamptz
        where job is null or retry_at <= p_now
    )
$$;

create function renew_run(p_lease uuid, p_seconds real) returns void language sql as $$
    update runs set leased_until = now() + p_seconds * interval '1 second' where lease = p_lease
$$;

create function finish_run(p_lease uuid, p_error text, p_retry_at timestamptz) returns void language plpgsql as $$
begin
    update runs set lease = null, holder = null, leased_until = null, error = p_error, retry_at = p_retry_at
    where lease = p_lease;
    if not found then
        raise exception 'Another process has taken over this run.' using errcode = 'TB002';
    end if;
end $$;

-- A run that fell due before the brain was in use was not missed.
create function schedule_start(p_now timestamptz) returns timestamptz language sql as $$
    insert into state values ('first_tick', to_jsonb(p_now))
    on conflict (name) do update set value = excluded.value where (state.value #>> '{}')::timestamptz > p_now;
    select least(
        (select (value #>> '{}')::timestamptz from state where name = 'first_tick'),
        (select created_at from labels where origin = 'said' order by created_at limit 1)
    )
$$;

-- A clock that ran ahead has not used up the runs of the days that it showed. A run's messages have its time in their keys.
create function forget_future_runs(p_now timestamptz) returns void language plpgsql as $$
declare
    moment timestamptz;
begin
    for moment in delete from runs where due_at > horizon(p_now) and lease is null returning due_at loop
        perform free_outgoing_keys(kind || ':' || to_char(moment, 'YYYY-MM-DD"T"HH24:MI:SS') || '%')
        from unnest(array['briefing:%', 'review', 'heartbeat']) kind;
    end loop;
end $$;

create function forget_old_runs(p_before timestamptz) returns void language sql as $$
    delete from runs r
    where due_at < p_before and exists (select from runs where job = r.job and due_at > r.due_at)
$$;

create function routines_health() returns jsonb language sql stable as $$
    select jsonb_build_object(
        'inbox_waiting', (select count(*) from inbox where state = 'waiting'),
        'inbox_set_aside', (select count(*) from inbox where state = 'set_aside'),
        'last_tick', (select value from state where name = 'last_tick'),
        'runs', (
            select coalesce(jsonb_object_agg(job, jsonb_build_object('ran_at', ran_at, 'error', error)), '{}')
            from (select distinct on (job) * from runs order by job, ran_at desc) latest
        ),
        'outbox', (
            select coalesce(jsonb_agg(backlog order by channel, recipient), '[]')
            from (
                select channel, recipient,
                       count(*) filter (where state = 'waiting') as waiting,
                       count(*) filter (where state = 'failed') as failed,
                       (array_agg(error order by id desc) filter (where error is not null))[1] as error
                from outbox
                where state = 'waiting' or (state = 'failed' and queued_at > now() - interval '7 days')
                group by channel, recipient
            ) backlog
        )
    )
$$;

-- The day's messages on a channel that were given up, or keep failing.
create function stuck_outgoing(p_channel text, p_attempts integer) returns jsonb language sql stable as $$
    select coalesce(jsonb_object_agg(recipient, error), '{}')
    from outbox
    where channel = p_channel and error is not null and queued_at > now() - interval '1 day'
      and (state = 'failed' or (state = 'waiting' and attempts >= p_attempts))
$$;

create function unsent_outgoing(p_keys jsonb) returns jsonb language sql stable as $$
    select coalesce(jsonb_object_agg(key, error), '{}') from outbox where key = any (texts(p_keys)) and state <> 'sent'
$$;

-- Once a channel is back, the newest briefing is the only one worth reading.
create function drop_superseded(p_prefix text) returns void language sql as $$
    delete from outbox
    where state = 'waiting' and lease is null and starts_with(key, p_prefix)
      and (error is not null or queued_at < now() - interval '1 hour')
$$;
