-- Open repeats whose present occurrence has begun.
create function begun_repeats(p_today date, p_now timestamptz) returns jsonb language sql stable as $$
    select thoughts_json(array(
        select seq_id from thoughts t join labels l using (seq_id)
        where t.metadata ->> 'repeat' is not null and l.status in ('New', 'Review') and l.origin <> 'journal'
          and (l.target_date <= p_today or l.remind_at <= p_now)
        order by seq_id
    ))
$$;

-- An import's long-past reminders were for another program to send.
create function due_reminders(p_now timestamptz, p_limit integer) returns jsonb language sql stable as $$
    select thoughts_json(array(
        select seq_id from labels l
        where remind_at <= p_now and status in ('New', 'Review') and origin <> 'journal'
          and (origin <> 'imported' or remind_at > p_now - interval '1 day' or exists (
              select from changes where seq_id = l.seq_id and is_undoable and after ? 'remind_at'
          ))
          and not exists (select from mentions where seq_id = l.seq_id and kind = 'reminder' and moment = l.remind_at)
        order by remind_at, seq_id limit p_limit
    ))
$$;

create function thoughts_that_remind(p_limit integer) returns jsonb language sql stable as $$
    select thoughts_json(array(
        select seq_id from labels where remind_at is not null and status in ('New', 'Review')
        union
        select seq_id from thoughts t join labels l using (seq_id)
        where t.metadata ->> 'repeat' is not null and l.status in ('New', 'Review')
        order by seq_id desc limit p_limit
    ))
$$;

create function mark_reminded(p_seq_id bigint, p_moment timestamptz, p_now timestamptz) returns void language sql as $$
    insert into mentions select seq_id, 'reminder', p_moment from labels where seq_id = p_seq_id on conflict do nothing;
    insert into state values ('last_reminders', jsonb_build_object('at', p_now, 'seq_ids', array[p_seq_id]))
    on conflict (name) do update set value = case
        when state.value -> 'at' = excluded.value -> 'at' and not state.value -> 'seq_ids' @> to_jsonb(p_seq_id)
        then jsonb_set(state.value, '{seq_ids}', (state.value -> 'seq_ids') || to_jsonb(p_seq_id))
        else excluded.value end
$$;

-- What the heartbeat could remark on. A new date, or new work on a project, makes it worth another remark.
create function remarks(p_today date, p_stale_before timestamptz)
returns table (seq_id bigint, kind text, moment timestamptz) language sql stable as $$
    select seq_id, 'overdue', target_date::timestamptz from labels
    where status = 'New' and type in ('Task', 'Project', 'Admin') and origin <> 'journal'
      and target_date < p_today and not date_is_default and seq_id not in (select seq_id from events)
    union all
    select seq_id, 'stale', updated_at from labels
    where status = 'New' and type = 'Project' and origin in ('said', 'forwarded') and updated_at < p_stale_before
      and (target_date is null or target_date >= p_today or date_is_default)
$$;

create function new_remarks(p_today date, p_stale_before timestamptz) returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(r order by moment desc, seq_id), '[]')
    from remarks(p_today, p_stale_before) r
    where not exists (select from mentions m where (m.seq_id, m.kind, m.moment) = (r.seq_id, r.kind, r.moment))
$$;

create function mark_remarked(p_remarks jsonb) returns void language sql as $$
    insert into mentions
    select r.* from jsonb_populate_recordset(null::mentions, p_remarks) r join labels using (seq_id)
    on conflict do nothing
$$;

create function outgoing_text(p_key text) returns text language sql stable as $$
    select body ->> 'text' from outbox where key = p_key
$$;
