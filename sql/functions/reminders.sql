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
          and not exists (
              select from mentions
              where seq_id = l.seq_id and kind = 'reminder' and moment = l.remind_at and made_at <= horizon(p_now)
          )
        order by remind_at, seq_id limit p_limit
    ))
$$;

-- {seq_id: fields as they were} for the thoughts that a tick moved on in the future, unless their date was set since.
-- Done, Skip or Snooze on a repeat's reminder that came too soon sets no date.
create function before_future_moves(p_now timestamptz) returns jsonb language sql stable as $$
    select coalesce(jsonb_object_agg(seq_id, fields), '{}') from (
        select seq_id, jsonb_object_agg(key, value order by id desc) as fields
        from changes c, jsonb_each(before)
        where actor = 'repeat' and made_at > horizon(p_now) and not exists (
            select from changes since
            where since.seq_id = c.seq_id and since.id > c.id and case
                when since.actor in ('repeat', 'clock') then since.made_at <= horizon(p_now)
                when since.after ?| array['times_done', 'repeat_skips'] then since.made_at > horizon(p_now)
                else since.after ?| array['target_date', 'repeat'] or since.after ? 'remind_at' and since.after ->> 'repeat_snooze' is null end
        )
        group by seq_id
    ) moved
$$;

-- Those that a clock running behind took back to a reminder that had been sent in good time, and that have more.
create function rewound_too_far(p_now timestamptz) returns jsonb language sql stable as $$
    select thoughts_json(array(
        select seq_id from labels l join thoughts t using (seq_id) join mentions m using (seq_id)
        where l.remind_at <= p_now and l.status in ('New', 'Review') and t.metadata ->> 'planned_reminders' is not null
          and m.kind = 'reminder' and m.moment = l.remind_at and m.made_at <= horizon(p_now)
          and (select actor from changes where seq_id = l.seq_id and after ? 'remind_at' order by id desc limit 1) = 'clock'
    ))
$$;

-- Who last asked for the reminder, or else saved the thought. Moving or completing a thought leaves it theirs.
create function reminder_actor(p_seq_id bigint) returns text language sql stable as $$
    select actor from changes
    where seq_id = p_seq_id and (before is null or is_undoable and after ->> 'remind_at' is not null and (
        before ->> 'remind_at' is null or not after ?| array['target_date', 'target_time', 'times_done', 'repeat_skips']
    ))
    order by id desc limit 1
$$;

-- A reminder that names no zone was set at home. A one-off that has been sent is over, wherever it was set.
create function reminders_set_elsewhere(p_zone text, p_home text) returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(
        jsonb_build_object('thought', thoughts_json(array[l.seq_id]) -> 0, 'is_sent', is_sent) order by l.seq_id
    ), '[]')
    from labels l join thoughts t using (seq_id),
         lateral (select exists (
             select from mentions where seq_id = l.seq_id and kind = 'reminder' and moment = l.remind_at
         )) sent (is_sent)
    where l.remind_at is not null and l.status in ('New', 'Review') and l.origin <> 'journal'
      and coalesce(t.metadata ->> 'reminder_zone', p_home) not in (p_zone, 'fixed')
      and (not is_sent or t.metadata ->> 'repeat' is not null)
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

create function mark_reminded(p_seq_id bigint, p_moment timestamptz, p_now timestamptz, p_speaker text)
returns void language sql as $$
    with too_soon as (
        delete from mentions
        where (seq_id, kind, moment) = (p_seq_id, 'reminder', p_moment) and made_at > horizon(p_now) returning seq_id
    )
    select free_outgoing_keys('reminder:' || seq_id || ':' || to_char(p_moment, 'YYYY-MM-DD"T"HH24:MI:SS') || '%') from too_soon;
    insert into mentions select seq_id, 'reminder', p_moment, p_now from labels where seq_id = p_seq_id on conflict do nothing;
    insert into state values ('last_reminders:' || p_speaker, jsonb_build_object('at', p_now, 'seq_ids', array[p_seq_id]))
    on conflict (name) do update set value = case
        when state.value -> 'at' = excluded.value -> 'at' and not state.value -> 'seq_ids' @> to_jsonb(p_seq_id)
        then jsonb_set(state.value, '{seq_ids}', (state.value -> 'seq_ids') || to_jsonb(p_seq_id))
        else excluded.value end
$$;

-- Reminders sent in that time, of open thoughts that the owner has not completed, moved or snoozed since.
create function unanswered_reminders(p_since timestamptz, p_until timestamptz) returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(r order by moment, seq_id), '[]') from (
        select seq_id, max(moment) as moment from mentions m join labels l using (seq_id)
        where kind = 'reminder' and made_at between p_since and p_until and status in ('New', 'Review') and not exists (
            select from changes c
            where c.seq_id = m.seq_id and c.is_undoable and c.made_at >= m.made_at and c.before is not null
              and c.after ?| array['remind_at', 'target_date', 'times_done']
        )
        group by seq_id
    ) r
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

create function new_remarks(p_today date, p_stale_before timestamptz, p_now timestamptz) returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(r order by moment desc, seq_id), '[]')
    from remarks(p_today, p_stale_before) r
    where not exists (
        select from mentions m where (m.seq_id, m.kind, m.moment) = (r.seq_id, r.kind, r.moment) and made_at <= horizon(p_now)
    )
$$;

create function mark_remarked(p_remarks jsonb, p_now timestamptz) returns void language sql as $$
    insert into mentions
    select seq_id, kind, moment, p_now from jsonb_populate_recordset(null::mentions, p_remarks) r join labels using (seq_id)
    on conflict (seq_id, kind, moment) do update set made_at = excluded.made_at
$$;

create function outgoing_text(p_key text) returns text language sql stable as $$
    select body ->> 'text' from outbox where key = p_key
$$;
