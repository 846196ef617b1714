-- Every thought that belongs in a briefing, with its section. p_scope is a Scope (store/briefing.py).
-- p_moved is {seq_id: date} for repeats that have come round again but are not stored so yet.
create function briefed_labels(p_scope text) returns setof labels language sql stable as $$
    select * from labels
    where status in ('New', 'Review') and origin <> 'journal'
      and case when p_scope = 'all' then true
               when domain <> 'Work' then p_scope = 'home'
               when is_work_a_guess(seq_id) then p_scope in ('home', 'held back')
               else p_scope = 'work' end
$$;

create function dated_items(p_today date, p_tomorrow timestamptz, p_scope text, p_moved jsonb)
returns table (seq_id bigint, section text, day date, is_imported boolean) language sql stable as $$
    select seq_id,
           case when day = p_today then 'today'
                when day = p_today + 1 then 'tomorrow'
                when status <> 'New' or type not in ('Task', 'Project', 'Admin') then null
                when day < p_today then case when seq_id in (select seq_id from events) then 'passed' else 'overdue' end
                when day <= p_today + 7 then 'week'
                when day is not null or remind_at >= p_tomorrow then null  -- later, or snoozed
                when origin = 'imported' then 'imported'
                else 'anytime' end,
           day,
           origin = 'imported'
    from briefed_labels(p_scope),
         lateral (select coalesce((p_moved ->> seq_id::text)::date, case when not date_is_default then target_date end)) stated (day)
    where target_date is not null or type in ('Task', 'Project', 'Admin')
$$;

create view important_thoughts as select seq_id from thoughts where metadata -> 'is_important' = 'true';

-- What is important leaves its day's section for one of its own.
create function agenda_items(p_today date, p_tomorrow timestamptz, p_scope text, p_moved jsonb)
returns table (seq_id bigint, section text, day date, is_imported boolean) language sql stable as $$
    select seq_id,
           case when section <> 'passed' and seq_id in (select seq_id from important_thoughts) then 'important' else section end,
           day, is_imported
    from dated_items(p_today, p_tomorrow, p_scope, p_moved)
$$;

-- The idea of the day comes from the owner's own, while there are any.
create function agenda_totals(p_today date, p_tomorrow timestamptz, p_scope text, p_moved jsonb, p_idea_before timestamptz)
returns jsonb language sql stable as $$
    with ideas as (
        select seq_id, rank() over (order by origin = 'imported') as tier from briefed_labels(p_scope)
        where type = 'Idea' and status = 'New' and target_date is null and created_at < p_idea_before
    )
    select jsonb_build_object(
        'sections', (
            select coalesce(jsonb_object_agg(section, total), '{}')
            from (
                select section, count(*) as total from agenda_items(p_today, p_tomorrow, p_scope, p_moved)
                where section is not null group by section
            ) totals
        ),
        'review', (select count(*) from briefed_labels(p_scope) where status = 'Review'),
        'idea', thoughts_json(array(
            select seq_id from ideas where tier = 1 order by seq_id
            offset (select (p_today - date '0001-01-01') % greatest(count(*), 1) from ideas where tier = 1) limit 1
        ))
    )
$$;

-- p_windows is [{section, start, size, total}]: the places to show, which wrap round the section's end.
create function agenda_thoughts(p_today date, p_tomorrow timestamptz, p_scope text, p_moved jsonb, p_windows jsonb)
returns jsonb language sql stable as $$
    with placed as (
        select seq_id, section, row_number() over (
            partition by section
            order by case when section = 'important' then abs(day - p_today) end, is_imported, day,
                     case when section in ('important', 'today', 'tomorrow', 'week')
                          then (select metadata ->> 'target_time' from thoughts t where t.seq_id = i.seq_id) end,
                     seq_id
        ) - 1 as place
        from agenda_items(p_today, p_tomorrow, p_scope, p_moved) i where section is not null
    )
    select coalesce(jsonb_object_agg(section, thoughts_json(shown)), '{}')
    from (
        select section, array_agg(seq_id order by place) as shown
        from placed join jsonb_to_recordset(p_windows) w (section text, start bigint, size bigint, total bigint) using (section)
        where (place - start + total) % total < size
        group by section
    ) chosen
$$;

create function passed_events(p_today date) returns jsonb language sql stable as $$
    select thoughts_json(array(
        select seq_id from briefed_labels('all')
        where status = 'New' and type in ('Task', 'Project', 'Admin') and not date_is_default
          and target_date < p_today and seq_id in (select seq_id from events)
        order by seq_id
    ))
$$;

-- Open items with no deadline whose default date has passed, or that have lain untouched.
create function stale_thoughts(p_today date, p_now timestamptz, p_untouched_since timestamptz, p_limit integer)
returns jsonb language sql stable as $$
    with stale as (
        select seq_id, updated_at, origin from briefed_labels('all')
        where status = 'New' and type in ('Task', 'Project', 'Admin') and (remind_at is null or remind_at < p_now)
          and seq_id not in (select seq_id from important_thoughts)
          and case when target_date is null then updated_at < p_untouched_since
                   else date_is_default and target_date < p_today end
    )
    select jsonb_build_object(
        'total', (select count(*) from stale),
        'thoughts', thoughts_json(array(select seq_id from stale order by origin = 'imported', updated_at, seq_id limit p_limit))
    )
$$;

-- Done: completed since then, and still so. Slipped: its deadline since then has passed, or was put off.
create function week_in_review(p_since timestamptz, p_now timestamptz, p_first date, p_today date, p_limit integer)
returns jsonb language sql stable as $$
    with recent as (
        select c.*, l.status, l.created_at from changes c join labels l using (seq_id)
        where made_at > p_since and made_at <= p_now and before is not null and origin <> 'journal'
    ), outcomes as (
        select 'done' as outcome, seq_id from recent
        where (after ->> 'status' = 'Done' and status = 'Done') or (after ? 'times_done' and is_undoable)
        union
        select 'slipped', seq_id from recent
        where is_undoable and status = 'New' and made_at > created_at + interval '1 hour'  -- sooner, it is a correction
          and not after ? 'date_is_default' and after ->> 'target_date' > before ->> 'target_date'
          and not exists (select from labels l where l.seq_id = recent.seq_id and date_is_default)
          and not exists (select from thoughts t where t.seq_id = recent.seq_id and metadata ->> 'repeat' is not null)
          and seq_id not in (select seq_id from events)
        union
        select 'slipped', seq_id from briefed_labels('all')
        where status = 'New' and type in ('Task', 'Project', 'Admin') and not date_is_default
          and target_date between p_first and p_today - 1 and seq_id not in (select seq_id from events)
    )
    select coalesce(jsonb_object_agg(outcome, jsonb_build_object('total', total, 'thoughts', thoughts_json(seq_ids[:p_limit]))), '{}')
    from (select outcome, count(*) as total, array_agg(seq_id order by seq_id) as seq_ids from outcomes group by outcome) o
$$;
