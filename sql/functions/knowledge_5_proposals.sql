create function proposal_basis(p_seq_id bigint, p_successor bigint) returns text language sql stable as $$
    select md5(coalesce(string_agg(concat(t.content, l.status, l.type, l.target_date - date '2000-01-01'), '/' order by seq_id), ''))
    from thoughts t join labels l using (seq_id) where seq_id in (p_seq_id, p_successor)
$$;

-- A proposal lapses when its thoughts change.
create view waiting_proposals as
    select * from proposals where state = 'waiting' and basis = proposal_basis(seq_id, successor);

-- Returns how many are new. One that was decided is never made again.
create function add_proposals(p_rows jsonb, p_at timestamptz) returns bigint language sql as $$
    with fresh as (
        select distinct on (key) *
        from jsonb_to_recordset(p_rows) r (key text, kind text, seq_id bigint, successor bigint, text text)
        where (select count(*) from labels l where l.seq_id in (r.seq_id, r.successor)) = num_nonnulls(seq_id, successor)
          and not (kind = 'note' and exists (select from proposals p where p.kind = 'note' and p.seq_id = r.seq_id))
        order by key, successor desc
    ), added as (
        insert into proposals (key, kind, seq_id, successor, text, basis, made_at)
        select key, kind, seq_id, successor, text, proposal_basis(seq_id, successor), p_at from fresh order by seq_id
        on conflict (key) do update set seq_id = excluded.seq_id, successor = excluded.successor, basis = excluded.basis, made_at = p_at
        where proposals.state = 'waiting' and proposals.basis <> proposal_basis(proposals.seq_id, proposals.successor)
        returning id
    )
    select count(*) from added
$$;

create function list_proposals(p_limit integer, p_id bigint default null) returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(p order by kind = 'stale', id desc), '[]')
    from (select * from waiting_proposals where p_id is null or id = p_id order by kind = 'stale', id desc limit p_limit) p
$$;

create function count_proposals() returns bigint language sql stable as $$
    select count(*) from waiting_proposals
$$;

-- The text of an approved note lives on in its thought alone, so that deleting the thought leaves no copy.
create function decide_proposal(p_id bigint, p_state text) returns void language plpgsql as $$
begin
    update proposals set state = p_state, text = null
    where id = p_id and state = 'waiting' and basis = proposal_basis(seq_id, successor);
    if not found then
        raise exception 'Proposal % was decided or overtaken meanwhile. Look at the list again.', p_id using errcode = 'TB001';
    end if;
end $$;

create function reopen_proposal(p_id bigint, p_text text) returns void language sql as $$
    update proposals set state = 'waiting', text = p_text where id = p_id
$$;

create function unconsolidated_thoughts(p_after bigint, p_limit integer) returns jsonb language sql stable as $$
    select thoughts_json(array(
        select seq_id from gists join neighbours using (seq_id)
        where seq_id > p_after and is_current and not is_consolidated order by seq_id limit p_limit
    ))
$$;

-- Each of these thoughts with each current neighbour that is at least so similar, as [thought, neighbour, similarity].
create function close_neighbours(p_seq_ids jsonb, p_least real) returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(jsonb_build_array(n.seq_id, other, similarity) order by n.seq_id, other), '[]')
    from neighbours n, unnest(n.others, n.similarities) near (other, similarity)
    where n.seq_id = any (numbers(p_seq_ids)) and similarity >= p_least and (select is_current from gists where seq_id = other)
$$;

create function mark_consolidated(p_seq_ids jsonb) returns void language sql as $$
    update gists set is_consolidated = true where seq_id = any (numbers(p_seq_ids))
$$;

-- The owner's own open thoughts that nobody has touched, and whose day is long past. Undated ideas and notes keep.
create function stale_thoughts(p_before timestamptz, p_after bigint, p_limit integer) returns jsonb language sql stable as $$
    select thoughts_json(array(
        select seq_id from labels l join thoughts t using (seq_id)
        where seq_id > p_after and origin = 'said' and status in ('New', 'Review') and l.updated_at < p_before
          and coalesce(target_date < p_before::date, true) and coalesce(remind_at < p_before, true)
          and t.metadata ->> 'repeat' is null
          and (type in ('Task', 'Project', 'Admin') or status = 'Review' or target_date is not null)
          and not exists (select from proposals p where p.seq_id = l.seq_id and p.kind = 'stale' and p.state <> 'waiting')
          and not exists (select from waiting_proposals p where p.seq_id = l.seq_id)
        order by seq_id limit p_limit
    ))
$$;

-- What the owner said that became no thought, up to the first message that is still being handled.
create function unfiled_messages(p_after bigint, p_limit integer) returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(m order by id), '[]') from (
        select id, said from inbox i
        where id > p_after and id < all (select id from inbox where state = 'waiting')
          and state = 'finished' and said <> '' and reply ->> 'kind' in ('answered', 'unclear')
          and thoughts_from_message(id) = '[]'
        order by id limit p_limit
    ) m
$$;
